//! What `ashlab check` says about an author's pages.

texts! {
    DIFFERS: "{what}: the text says {printed}, and the right value is {right}.", "{what}：正文写的是 {printed}，正确的值是 {right}。";
    BLANK: "{what}: the text is blank, and the right value is {right}.", "{what}：正文是空的，正确的值是 {right}。";
    SHOULD_SHOW: "{path}: this <ash-when> holds, so it must not start hidden.", "{path}：这个 <ash-when> 的条件成立，不该带 hidden。";
    SHOULD_HIDE: "{path}: this <ash-when> does not hold, so it must start hidden.", "{path}：这个 <ash-when> 的条件不成立，应当带上 hidden。";
    OUTDATED: "what <{tag}> holds is out of date.", "<{tag}> 里的静态内容已经过时。";
    UNWRITTEN: "<{tag}> has nothing to show without scripts.", "<{tag}> 还没有静态内容，关掉脚本就看不到。";
    OWN_TABLE_DIFFERS: "the cells of your own table in <ash-table> are not the lab's. Correct them, or remove that table and run --write.", "<ash-table> 里是你自己写的表格，内容和实验的结果对不上。请改正，或者删掉它再运行 --write。";
    UNREAD_EFFECTS: "No rule reads this part of the card “{card}”: {effects}.", "“{card}”这张牌的以下内容不会被任何规则读取：{effects}。";
    CHANGED_MEANWHILE: "it changed during the check, so it was not written. Run the check again.", "检查期间文件被改动过，因此没有写入。请重新运行。";
    UNCLOSED: "<{tag}> needs its </{tag}>, within the same paragraph or block.", "<{tag}> 缺少 </{tag}>；两者要在同一个段落或块里。";
    NO_SUCH_TAG: "there is no <{tag}>. The tags are: {tags}.", "没有 <{tag}> 这个标签，可用的有：{tags}。";
    NO_SCOPE: "<{tag}> has no <ash-scope> around it or before it.", "<{tag}> 的外层和前文都没有 <ash-scope>。";
    NO_SUCH_SCOPE: "no scope has the id “{id}”. The ids here are: {ids}.", "没有 id 为“{id}”的 <ash-scope>。本页的 id 有：{ids}。";
    NOT_LOCAL: "“{url}” is on another site, and only local files are read.", "“{url}”在别的站点上，这里只读本地文件。";
    NEEDS_ROOT: "“{url}” starts at the site's root. Give that folder with --root.", "“{url}”从站点根目录算起，请用 --root 指明这个目录。";
    NOT_UTF8: "this is not UTF-8 text. Save it as UTF-8.", "这不是 UTF-8 文本，请另存为 UTF-8。";
    SUMMARY: "{parts} {parts|part|parts} in {files} {files|file|files}: {wrong} wrong.", "检查了 {files} 个文件里的 {parts} 个部件，{wrong} 处有误。";
    WROTE: "Wrote {count}.", "已写入 {count} 处。";
    CAN_WRITE: "--write would mend or fill in {count}.", "加上 --write，可以改正或补全 {count} 处。";
}
