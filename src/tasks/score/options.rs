//! The choices that a caller makes about scoring.

/// What the prompt asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The number alone.
    AnswerOnly,
    /// The number and its boxes.
    AnswerAndAnnotation,
}

/// How the answer and the boxes combine in [`Mode::AnswerAndAnnotation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// answer × (1 + boxes) / 2
    Gated,
    /// (answer + boxes) / 2
    Additive,
}

/// How a reply is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Parse {
    /// As Trace's scorer does: the last object with the keys that the prompt asked for.
    Strict,
    /// The answer that ends the reply, which may also use `\boxed{}`, `<answer>` and `bbox_2d`.
    #[default]
    Lenient,
}
