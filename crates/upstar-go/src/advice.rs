//! Advice on what the user can change, in the words of the face that shows it.

/// Where a message is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    /// At the command line, where advice names flags.
    Command,
    /// On the page or in a program, which have no flags.
    #[default]
    Other,
}

#[derive(Clone, Copy)]
pub(crate) enum Advice {
    GiveKomi,
    IgnoreMarks,
    CorrectAssumptions,
    SeeAssumptionsAtMove,
}

impl Advice {
    /// A clause, with no capital and no full stop.
    pub(crate) fn words(self, face: Face) -> &'static str {
        match face {
            Face::Command => self.with_flags(),
            Face::Other => self.without_flags(),
        }
    }

    fn with_flags(self) -> &'static str {
        match self {
            Advice::GiveKomi => "give the right one with --komi",
            Advice::IgnoreMarks => "--ignore-marks passes over the marks in a file",
            Advice::CorrectAssumptions => {
                "correct it with --safe and --dead, or forbid it with --strict"
            }
            Advice::SeeAssumptionsAtMove => "`--move N` shows",
        }
    }

    fn without_flags(self) -> &'static str {
        match self {
            Advice::GiveKomi => "give the right one in its place",
            Advice::IgnoreMarks => "that mark is the file's, and can be cleared",
            Advice::CorrectAssumptions => "correct it by marking stones as safe or dead",
            Advice::SeeAssumptionsAtMove => "the analysis at that move shows",
        }
    }
}
