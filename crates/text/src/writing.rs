//! The lesson editor.

texts! {
    COURSE_TITLE: "Name these lessons", "给课程起个名字";
    SHARE: "Share", "分发";
    ADD_STEP: "Add a step", "添加一步";
    REMOVE_STEP: "Remove this step", "删除这一步";
    RESTORE_STEP: "Bring back the removed step", "找回刚删的一步";
    FORKED: "Another tab has changed these lessons, so you are now editing a copy. Both are under All lessons.", "这套课程在另一个标签页里改过，所以你现在编辑的是副本。两份都在“全部课程”里。";
    EARLIER: "Move earlier", "前移";
    LATER: "Move later", "后移";
    TRY: "Try it as a student", "以学生身份试做";
    KIND: "Kind of step", "题型";
    LAB: "Lab", "实验";
    LAB_NOTE: "A deck or a formula comes along when you change the lab.", "换实验时，牌库或公式会一并带过去。";

    START: "Start", "起点";
    START_PLAIN: "The lab's own values. What you change in the lab is the start.", "实验的默认取值。在实验里改成什么样，起点就是什么样。";
    REVEAL: "Reveal", "揭晓";
    REVEAL_PLAIN: "Nothing moves. Press Reveal, and move the knobs to where the answer shows.", "揭晓时图不变。想让它变，就点“揭晓”，再把旋钮调到能看出答案的位置。";
    SOLUTION: "Solution", "解法";
    SOLUTION_PLAIN: "The page looks for one itself. Press Solution to see it, or to set your own.", "页面会自己找。点“解法”可以查看，也可以亲手调一种。";
    SHARED_RULES: "{count|Step|Steps} {steps} {count|has|have} the same formula or cards. A change to them here reaches {count|it|those} too.", "另有 {count} 步（第 {steps} 步）用的是同一份公式或卡牌，在这里修改，那边会一起改。";
    SET_APART: "Change them in this step only", "只改这一步";
    FIXED_ELSEWHERE: "The formula or the cards were last changed from another step.", "这份公式或卡牌，上次是在另一步里改的。";
    REFUSE_FIX: "Keep the earlier version here", "这一步仍用改之前的";
    CLEAR: "Clear", "清除";
    OWN_FORMULA: "your own formula", "自定义公式";
    OWN_CARDS: "your own cards", "自定义卡牌";

    TITLE: "Title", "标题";
    QUESTION: "Question", "题目";
    EXPLANATION: "Explanation, shown afterwards", "讲解（作答后显示）";
    CHOICES: "Choices. Press the letter of the right one.", "选项（点字母标出正确的一项）";
    CHOICE: "Choice {letter}", "选项 {letter}";
    MARK_RIGHT: "{letter} is right", "{letter} 是正确答案";
    ADD_CHOICE: "Add a choice", "添加选项";
    REMOVE_CHOICE: "Remove choice {letter}", "删除选项 {letter}";
    FIGURE: "The figure to ask for, at the reveal", "要问的数（以揭晓时为准）";
    PICK_FIGURE: "Pick a figure on screen", "从当前结果里选一个数";
    OTHER_FIGURES: "Everything else in the report", "报告里的其他数";
    TOLERANCE: "Allowed error, either way", "允许的误差（±）";
    GOAL: "Goal", "目标";
    AT_LEAST: "at least", "不低于";
    AT_MOST: "at most", "不高于";
    MUST_BE: "must be", "须为";
    ADD_GOAL: "Add a goal", "添加目标";
    REMOVE_GOAL: "Remove this goal", "删除这个目标";
    KNOBS: "Knobs that students may move: {knobs}", "学生可以动的旋钮：{knobs}";
    ALL_KNOBS: "all", "全部";

    LACKS_TITLE: "Give it a title.", "还缺标题。";
    LACKS_QUESTION: "Type the question.", "还缺题目。";
    LACKS_CHOICE: "Fill in every choice.", "还有选项没填。";
    LACKS_ANSWER: "Press the letter of the right choice.", "请点一下正确选项的字母。";
    LACKS_FIGURE: "Pick a figure.", "请选一个数。";
    LACKS_TOLERANCE: "The allowed error must be a whole number, 0 or more.", "允许的误差须是不小于 0 的整数。";
    LACKS_BOUND: "Give each goal a whole number as its least, its most, or both.", "每个目标都要有下限或上限，且须是整数。";
    LACKS_KNOB: "Choose at least one knob that students may move.", "请至少开放一个旋钮给学生。";
    LACKS_FORMULA: "The formula has a mistake. Correct it in the lab.", "公式里有错，请先在实验里改好。";
    CHECKING: "Checking…", "正在检查…";
    SEARCHING: "Looking for a solution: {tried} {tried|setting|settings} tried…", "正在找解法，已试 {tried} 组设置…";
    NO_NUMBER: "That figure is not a number at the reveal. Pick another, or change the reveal.", "揭晓时这一项不是一个数。请换一项，或者改一改揭晓的设置。";
    MET_AT_START: "The start already meets the goal. Change one of them.", "起点就已经达成目标了，请改一改目标或起点。";
    NO_SOLUTION: "None of the {tried} {tried|setting|settings} tried meets the goal. Loosen it, offer more knobs, or press Solution and set the knobs to one.", "试了 {tried} 组设置，都达不到目标。请放宽目标、多开放几个旋钮，或者点“解法”，亲手调出一种。";
    READY: "Ready.", "这一步写好了。";
    READY_NUMBER: "Ready. The answer is {answer}.", "写好了，答案是 {answer}。";
    READY_TO_READ: "Ready. The answer is {answer}. With no reveal, students may be able to read it off the chart.", "写好了，答案是 {answer}。这一步没有设揭晓，学生也许能直接从图上读出来。";
    SOLVED: "Ready. It is not met at the start, and this meets it: {solution}", "写好了。起点未达成，这样可以达成：{solution}";

    SHARE_TITLE: "Share your lessons", "分发课程";
    NOT_YET: "These steps are not ready:", "下面几步还没准备好：";
    OPENS_AS: "They open as", "打开后默认用于";
    AS_HOMEWORK: "Students give their name, answer, and hand in. A step's answer shows only once they have checked their own.", "学生填好姓名，逐题作答，再交作业。每道题核对之后才显示答案。";
    AS_CLASS: "For the projector. Whoever opens them can reveal every answer.", "用于投影。打开的人可以揭晓每一步的答案。";
    OFFLINE: "One offline file", "离线文件";
    OFFLINE_NOTE: "The lessons, their deck or formula, and every lab, in one HTML file. It needs no network, and it can grade and make another.", "课程、牌库或公式、全部实验，都装进一个 HTML 文件。不用联网，还能用它批改作业、再做新文件。";
    SAVE_OFFLINE: "Download HTML", "下载 HTML";
    NO_OFFLINE: "The site's ashlab.html could not be read, so the offline file was not made.", "读不到本站的 ashlab.html，没能生成离线文件。";
    LINK: "A link", "链接";
    LINK_NOTE: "The lessons travel inside the link. A chat program may cut a long one short.", "课程内容就装在链接里。链接太长时，可能会被聊天软件截断。";
    NO_LINK: "A link needs the hosted site. This page is a file on your computer.", "只有在线的网站才能生成链接，当前页面是本机上的文件。";
    LESSONS_FILE: "A lessons file", "课程文件";
    LESSONS_FILE_NOTE: "Plain JSON, to keep, to edit by hand, or to open here again.", "普通的 JSON，可以存档、手工修改，或者以后再在这里打开。";
    SAVE_LESSONS: "Download JSON", "下载 JSON";
}
