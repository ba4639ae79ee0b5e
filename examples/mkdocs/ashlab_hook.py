"""Lets ashlab's tags through Python-Markdown. Name this file under `hooks` in mkdocs.yml."""

import re

from markdown import Extension
from markdown.inlinepatterns import HtmlInlineProcessor

# Python-Markdown takes a tag with < or > in an attribute for text.
TAG = r"""(<ash-[a-z]+(?:"[^"]*"|'[^']*'|[^<>"'])*>)"""
# It also puts a paragraph around a tag that has a line to itself, and that would close the element.
OPENING = re.compile(r"<p>(<ash-(?:block|chart|table|when|claim)\b(?:\"[^\"]*\"|[^<>\"])*>)</p>")
CLOSING = re.compile(r"<p>(</ash-[a-z]+>)</p>")


class Tags(Extension):
    def extendMarkdown(self, md):
        md.inlinePatterns.register(HtmlInlineProcessor(TAG, md), "ashlab", 175)


def on_config(config):
    config.markdown_extensions.append(Tags())


def on_page_content(html, **_):
    return CLOSING.sub(r"\1", OPENING.sub(r"\1", html))
