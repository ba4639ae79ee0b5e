site_name: MkDocs example
extra_javascript: [{ path: ashlab/embed.js, type: module }]
hooks: [ashlab_hook.py]
markdown_extensions: [admonition, pymdownx.superfences]
theme:
  name: mkdocs
  # It would come from another site.
  highlightjs: false
