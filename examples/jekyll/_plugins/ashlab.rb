# Lets ashlab's tags through kramdown. Put this file in _plugins/.
require "kramdown"

# These stand in a sentence, even at the start of a line.
html = Kramdown::Parser::Html::Constants
%w[ash-knob ash-value ash-when ash-claim ash-try].each do |tag|
  html::HTML_SPAN_ELEMENTS << tag
  html::HTML_CONTENT_MODEL[tag] = :span
end

Jekyll::Hooks.register [:pages, :documents], :pre_render do |page|
  next unless page.extname.match?(/\.(md|markdown)\z/)

  # kramdown reads no Markdown inside a block of HTML unless the tag asks for it.
  page.content = page.content.gsub(/^([ >]*<ash-block)\b/, '\1 markdown="block"')
  # It escapes a table inside a paragraph.
  page.content = page.content.gsub(%r{<ash-table[^>]*><object>.*?</ash-table>}) { |table| "{::nomarkdown}#{table}{:/}" }
end
