title: Jekyll example
baseurl: /book
defaults:
  - scope: { path: "", type: pages }
    values: { layout: default }
