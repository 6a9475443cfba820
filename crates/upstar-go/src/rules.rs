//! What a set of rules says about the score.

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Empty points and prisoners.
    Territory,
    /// Empty points and stones.
    Area,
}

/// What White is given for a handicap, under area scoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Compensation {
    Nothing,
    EachStone,
    EachStoneButOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// Their name, as SGF writes it.
    pub(crate) name: &'static str,
    pub(crate) scoring: Scoring,
    compensation: Compensation,
    /// Other names, in small letters.
    aliases: &'static [&'static str],
}

const KNOWN: [Rules; 7] = [
    Rules::JAPANESE,
    Rules::new(
        "Korean",
        Scoring::Territory,
        Compensation::Nothing,
        &["kr", "kor", "한국", "韩国", "韓国"],
    ),
    Rules::new(
        "Chinese",
        Scoring::Area,
        Compensation::EachStone,
        &["cn", "zh", "chn", "中国", "中國", "중국"],
    ),
    Rules::new(
        "AGA",
        Scoring::Area,
        Compensation::EachStoneButOne,
        &["american", "bga", "british", "french"],
    ),
    Rules::new(
        "Ing",
        Scoring::Area,
        Compensation::EachStone,
        &["goe", "应氏", "應氏"],
    ),
    Rules::new("NZ", Scoring::Area, Compensation::Nothing, &["zealand"]),
    Rules::new(
        "Tromp-Taylor",
        Scoring::Area,
        Compensation::Nothing,
        &["tromp", "tromptaylor", "area"],
    ),
];

impl Scoring {
    pub(crate) fn other(self) -> Scoring {
        match self {
            Scoring::Territory => Scoring::Area,
            Scoring::Area => Scoring::Territory,
        }
    }

    /// What placing a stone scores by itself.
    pub(crate) fn points_for_a_stone(self) -> i64 {
        match self {
            Scoring::Territory => 0,
            Scoring::Area => 1,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Scoring::Territory => "territory",
            Scoring::Area => "area",
        }
    }
}

impl Rules {
    /// These are used where none are named.
    pub(crate) const JAPANESE: Rules = Rules::new(
        "Japanese",
        Scoring::Territory,
        Compensation::Nothing,
        &["jp", "jpn", "territory", "日本", "일본"],
    );

    const fn new(
        name: &'static str,
        scoring: Scoring,
        compensation: Compensation,
        aliases: &'static [&'static str],
    ) -> Rules {
        Rules {
            name,
            scoring,
            compensation,
            aliases,
        }
    }

    /// The rules that some words name, as in "Chinese rules" or "new-zealand".
    pub(crate) fn named(text: &str) -> Option<Rules> {
        let text = text.to_lowercase();
        let mut words = text.split(|character: char| !character.is_alphanumeric());
        words.find_map(|word| KNOWN.into_iter().find(|rules| rules.is_named_by(word)))
    }

    fn is_named_by(&self, word: &str) -> bool {
        let is_alias = |alias: &&str| {
            if alias.is_ascii() {
                word == *alias
            } else {
                // Chinese and Japanese put no gap between words.
                word.contains(alias)
            }
        };
        self.name.eq_ignore_ascii_case(word) || self.aliases.iter().any(is_alias)
    }

    pub(crate) fn names() -> Vec<&'static str> {
        KNOWN.map(|rules| rules.name).into()
    }

    /// The points that White is given for so many handicap stones.
    pub(crate) fn compensation(self, handicap: u32) -> u32 {
        match self.compensation {
            Compensation::Nothing => 0,
            Compensation::EachStone => handicap,
            Compensation::EachStoneButOne => handicap.saturating_sub(1),
        }
    }
}
