//! The coach of a battle played by hand.

texts! {
    ASK: "Show odds", "看胜算";
    HIDE: "Hide odds", "收起胜算";
    HEALTH_MARK: "♥\u{fe0e}{health}", "♥\u{fe0e}{health}";
    ODDS: "After this move, the best play wins {chance}% and keeps {health} health on average", "走这一步、之后都按最优打法，胜算为 {chance}%，平均剩 {health} 点血";
    ESTIMATED_ODDS: "After this move, the planner wins {chance}% and keeps about {health} health on average", "走这一步、之后都按规划打法，胜算 {chance}%，平均约剩 {health} 点血";

    ADVICE: "With the best play from here, you win {chance}%.", "从现在起按最优打法，胜算是 {chance}%。";
    ESTIMATED_ADVICE: "After the best move, the planner won {wins} of {battles} trial battles ({low}–{high}%).", "走最好的一步，再让规划打法接着试打 {battles} 局，赢了 {wins} 局（{low}–{high}%）。";
    JUDGED_BY_HEALTH: "So moves are compared by ♥\u{fe0e}, the health that you can expect to end with.", "胜算拉不开差距，就看打完平均能剩多少血（♥\u{fe0e}）。";

    START: "Before the deal, the best play won {chance}%.", "发牌之前，最优打法的胜算是 {chance}%。";
    ESTIMATED_START: "Before the deal, the planner won {chance}%.", "发牌之前，规划打法的胜算 {chance}%。";
    CHANCE_LOST: "Your moves cost {cost} points.", "你的失误丢了 {cost} 个百分点。";
    HEALTH_LOST: "While the win was safe, your moves cost {health} health.", "胜券在握时，你的失误多掉了 {health} 点血。";
    FLAWLESS: "You made no mistake.", "你没有一步失误。";
    NO_CLEAR_MISTAKE: "None of your moves was clearly a mistake.", "没有发现你有明显的失误。";
    LUCK_WORTH: "Luck was worth {luck} points.", "运气的影响是 {luck} 个百分点。";
    LUCK_AND_NOISE: "Luck and sampling error account for {luck} points.", "运气和抽样误差的影响合计 {luck} 个百分点。";
    MISTAKE: "Turn {turn}: {taken} cost {cost} points. Better: {best}.", "第 {turn} 回合：{taken}，丢了 {cost} 个百分点；更好的是{best}。";
    HEALTH_MISTAKE: "Turn {turn}: {taken} cost {health} health. Better: {best}.", "第 {turn} 回合：{taken}，平均多掉 {health} 点血；更好的是{best}。";
    PLAYING: "playing {card}", "打出“{card}”";
    ENDING_TURN: "ending the turn", "结束回合";

    NOTE: "The coach knows what the piles hold, but not their order. Its figures are exact for our reconstruction of the battle.", "教练知道各个牌堆里有什么牌，但不知道顺序。它给的数字对我们复原的战斗规则是精确的。";
    ESTIMATED_NOTE: "This fight is too large to solve while you wait, so the planner plays on from each move in {battles} trial battles. A move counts as worse only beyond noise. Better play may exist.", "这场战斗没法很快算出精确解，所以每种走法都由规划打法接着试打 {battles} 局。差距超出随机波动，才算失误。可能还有更强的打法。";
    TOO_LONG: "This battle is too long for the coach to judge.", "这场战斗太长，教练算不过来。";

    TABLE: "Each move against the best", "逐步复盘";
    MOVE: "Move", "走法";
    CHANCE: "Chance after it (%)", "此后胜算（%）";
    BEST_MOVE: "Best move", "最佳走法";
    COST: "Cost (points)", "失误（百分点）";
    LUCK: "Luck (points)", "运气（百分点）";
    HEALTH_COST: "Cost (health)", "多掉的血";
}
