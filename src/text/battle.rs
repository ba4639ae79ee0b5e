//! The `battle` lab, and the words that every lab with battles shares.

texts! {
    TITLE: "One battle, step by step", "一场对局，逐步看";
    TRY: "Step through the battle and watch for actions that the script wastes. Then play the same seed by hand: can you win sooner?", "一步步看完这一局，留意脚本白白浪费了哪些动作。再用同一个种子亲手打一遍，看看能不能赢得更快。";
    MODE: "Who plays", "谁来出牌";
    SEED: "Seed", "种子";
    SCRIPT: "Script", "出牌脚本";
    DECK: "Deck, in order", "牌库（有序）";
    RULES: "Battle parameters", "对局参数";
    CARDS: "Cards", "卡牌数值";
    CARD_KNOB: "{card}: {field}", "{card}·{field}";
    SEEDS: "Seeds", "种子";
    OWN_SEEDS: "Preset seeds", "预设种子";
    FRESH_SEEDS: "{count} fresh seeds", "{count} 个新种子";
    SEED_POOL: "Seed pool", "种子池";
    FROM: "{name} from", "{name}起点";
    TO: "{name} to", "{name}终点";
    STEP_OF: "{name} step", "{name}步长";

    BOARD: "Table", "牌桌";
    HEALTH: "Health", "血量变化";
    ENEMY: "Enemy", "敌人";
    PLAYER: "You", "玩家";
    ENEMY_INTENT: "attacks for {attack}", "每回合攻击 {attack}";
    TURN: "Turn", "回合";
    ENERGY: "Energy", "能量";
    BLOCK: "Block", "格挡";
    DRAW_PILE: "Draw", "抽牌堆";
    DISCARD_PILE: "Discard", "弃牌堆";
    HAND: "Hand", "手牌";
    EMPTY_HAND: "No cards in hand", "没有手牌";
    CARD_DAMAGE: "{damage} dmg", "伤害 {damage}";
    CARD_BLOCK: "{block} block", "格挡 {block}";
    CARD_COST: "Costs {cost} energy", "消耗 {cost} 点能量";
    STEP: "Step", "步数";
    STEP_AXIS: "Actions taken →", "已执行的动作数 →";
    HEALTH_AXIS: "↑ HP", "↑ 血量";
    STEP_N: "Step {step}, turn {turn}", "第 {step} 步（第 {turn} 回合）";
    PREVIOUS_TURN: "Previous turn", "上一回合";
    PREVIOUS_STEP: "Previous step", "上一步";
    NEXT_STEP: "Next step", "下一步";
    NEXT_TURN: "Next turn", "下一回合";
    END_TURN: "End turn", "结束回合";
    UNDO: "Undo", "悔一步";
    RESTART: "Start over", "重新开始";

    DEALT_HAND: "The opening hand is drawn.", "抽好了起手牌。";
    PLAYED: "Played {card}.", "打出{card}。";
    PLAYED_FOR: "Played {card} for {dealt} damage.", "打出{card}，造成 {dealt} 点伤害。";
    UNAFFORDABLE: "Not enough energy for {card}.", "能量不够，{card}打不出去。";
    EMPTY_SLOT: "There is no card at p{slot}.", "p{slot} 的位置上没有牌。";
    ATTACKED: "The enemy attacks into {block} block: you lose {lost} HP.", "敌人攻击，格挡 {block}，掉血 {lost}。";

    WON: "You win on turn {turn} with {hp} HP left.", "第 {turn} 回合获胜，还剩 {hp} 点血。";
    DIED: "You die on turn {turn}, with the enemy at {enemy} HP.", "第 {turn} 回合阵亡，敌人还剩 {enemy} 点血。";
    TIMED_OUT: "The turn limit ends it on turn {turn}, with the enemy at {enemy} HP.", "第 {turn} 回合到达回合上限，判负，敌人还剩 {enemy} 点血。";
    SCRIPT_OVER: "The script runs out on turn {turn}: a loss, with you at {hp} HP and the enemy at {enemy}.", "脚本在第 {turn} 回合用完，判负：玩家还有 {hp} 点血，敌人剩 {enemy} 点。";
    YOUR_MOVE: "Turn {turn}, your move: the enemy has {enemy} HP left and you have {hp}.", "第 {turn} 回合，轮到你了：敌人还剩 {enemy} 点血，你有 {hp} 点。";
    VERDICT: "Seed {seed}, {played} {played|card|cards} played. {ending}", "种子 {seed}，共出牌 {played} 张。{ending}";
    RULES_NOTE: "Each turn refills your energy and your hand; unplayed cards stay. In a script, p0 plays the leftmost card, p1 the next, and e ends the turn.", "每回合开始时回满能量、补满手牌，没打出的牌留在手里。脚本里 p0 表示打最左边那张，p1 是第二张，e 是结束回合。";
    LOG: "Battle log", "对局记录";
    WHAT_HAPPENED: "What happened", "经过";

    WIN_RATE: "Win rate", "胜率";
    RATE_KEY: "Win rate 0–1000‰", "胜率 0–1000‰";
    CELL: "{first} {x}, {second} {y}", "{first} {x}，{second} {y}";
    CELL_RATE: "Win rate {rate}‰ ({won} of {games})", "胜率 {rate}‰（{games} 局胜 {won} 局）";
    DIED_COUNT: "Died", "阵亡";
    TIMED_OUT_COUNT: "Hit the turn limit", "到达回合上限";
    SCRIPT_OVER_COUNT: "Script ran out", "脚本用完";
    SELECT_HINT: "Select to see a win and a loss", "选中可看一胜一负";
    LOSS_SPLIT: "Of the {lost} lost battles on this plane, {script} ended because the script ran out, {died} because the player died, and {limit} at the turn limit.", "整张平面上共输了 {lost} 局：{script} 局是脚本用完，{died} 局是玩家阵亡，{limit} 局是到达回合上限。";
    A_WIN: "A win: seed {seed}", "一场胜局：种子 {seed}";
    A_LOSS: "A loss: seed {seed}", "一场败局：种子 {seed}";
    WITH_STRATEGY: "{battle}, always {action}", "{battle}，总打 {action}";
    NO_WIN: "No battle in this cell is won.", "这一格没有胜局。";
    NO_LOSS: "No battle in this cell is lost.", "这一格没有败局。";
}
