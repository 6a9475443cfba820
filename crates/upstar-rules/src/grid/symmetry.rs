//! Reflections of a board, and what they do to a game.

/// A way to turn a position over. Transposing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    /// Top and bottom change places.
    pub(crate) upside_down: bool,
    /// Left and right edges change places.
    pub(crate) mirrored: bool,
    /// Rows become columns.
    pub(crate) transposed: bool,
    /// The players' pieces change colour.
    pub(crate) swapped: bool,
}

impl Transform {
    pub(crate) const IDENTITY: Transform = Transform::numbered(0);
    pub(crate) const SWAP_COLOURS: Transform = Transform {
        swapped: true,
        ..Transform::IDENTITY
    };
    pub(crate) const TRANSPOSE: Transform = Transform {
        transposed: true,
        ..Transform::IDENTITY
    };
    const COUNT: usize = 16;

    const fn numbered(bits: usize) -> Transform {
        Transform {
            upside_down: bits & 1 != 0,
            mirrored: bits & 2 != 0,
            transposed: bits & 4 != 0,
            swapped: bits & 8 != 0,
        }
    }

    #[inline(always)]
    fn number(self) -> usize {
        usize::from(self.upside_down)
            | usize::from(self.mirrored) << 1
            | usize::from(self.transposed) << 2
            | usize::from(self.swapped) << 3
    }
}

/// What a symmetry does to the game tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    /// It stays the same.
    Keeps,
    /// Left's and Right's moves change places.
    Negates,
}

impl Sign {
    #[inline(always)]
    pub(crate) fn negates_if(condition: bool) -> Sign {
        if condition {
            Sign::Negates
        } else {
            Sign::Keeps
        }
    }
}

/// For each transform, what it does to a game if it is a symmetry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Symmetries([Option<Sign>; Transform::COUNT]);

impl Symmetries {
    #[inline]
    pub(crate) fn tabulate(symmetry: impl Fn(Transform) -> Option<Sign>) -> Symmetries {
        let mut signs = [None; Transform::COUNT];
        for (number, sign) in signs.iter_mut().enumerate() {
            *sign = symmetry(Transform::numbered(number));
        }
        Symmetries(signs)
    }

    #[inline(always)]
    pub(crate) fn sign(&self, transform: Transform) -> Option<Sign> {
        self.0[transform.number()]
    }
}
