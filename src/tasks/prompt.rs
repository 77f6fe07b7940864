//! Putting prompts together from the phrasings in a task's `prompts.json`.

use serde::{Deserialize, Serialize};

use super::BoxScale;
use super::picture::PixelBox;

/// One task's phrasings.
#[derive(Deserialize)]
pub(super) struct Bundle {
    #[serde(flatten)]
    keys: Keys,
    slots: Slots<Vec<String>, Vec<Vec<PixelBox>>>,
    frames: Frames,
    example_intro: String,
}

/// The names that a contract gives to a bundle.
#[derive(Deserialize, Serialize)]
struct Keys {
    prompt_bundle_id: String,
    prompt_bundle_version: u32,
    scene_key: String,
    task_key: String,
    query_key: String,
}

/// A prompt takes one phrasing from each slot.
#[derive(Deserialize, Serialize)]
struct Slots<Words, Example> {
    scene: Words,
    rule: Words,
    question: Words,
    answer_only: Words,
    answer_and_annotation: Words,
    /// Boxes in thousandths, so that they fit any picture.
    example: Example,
}

/// How a box is written, in each unit.
#[derive(Deserialize)]
struct Frames {
    pixels: String,
    #[serde(rename = "1000")]
    thousandths: String,
}

/// What a trace records of its prompts.
#[derive(Serialize)]
pub(super) struct Phrasing<'a> {
    #[serde(flatten)]
    keys: &'a Keys,
    prompt_variants: Slots<usize, usize>,
}

impl Bundle {
    pub fn parse(text: &str) -> Self {
        serde_json::from_str(text).expect("the bundled prompts are valid")
    }

    /// The prompts without and with boxes. `draw` picks the phrasings, and the true answer is not
    /// an argument, so nothing here hints at it.
    pub fn write(
        &self,
        mut draw: u64,
        [width, height]: [usize; 2],
        box_scale: BoxScale,
    ) -> ([String; 2], Phrasing<'_>) {
        let slots = &self.slots;
        let mut pick = |options: usize| {
            let variant = draw % options as u64;
            draw /= options as u64;
            variant as usize
        };
        let chosen = Slots {
            scene: pick(slots.scene.len()),
            rule: pick(slots.rule.len()),
            question: pick(slots.question.len()),
            answer_only: pick(slots.answer_only.len()),
            answer_and_annotation: pick(slots.answer_and_annotation.len()),
            example: pick(slots.example.len()),
        };
        let (frame, extent) = match box_scale {
            BoxScale::Pixels => (&self.frames.pixels, [width, height]),
            BoxScale::Thousandths => (&self.frames.thousandths, [1000; 2]),
        };
        let frame = frame
            .replace("{width}", &width.to_string())
            .replace("{height}", &height.to_string());
        let boxes: Vec<PixelBox> = slots.example[chosen.example]
            .iter()
            .map(|edges| std::array::from_fn(|edge| edges[edge] * extent[edge % 2] / 1000))
            .collect();

        let opening = format!(
            "{} {} {}",
            slots.scene[chosen.scene], slots.rule[chosen.rule], slots.question[chosen.question]
        );
        let (intro, count) = (&self.example_intro, boxes.len());
        let prompts = [
            format!(
                "{opening}\n{}\n{intro}\n{{\"answer\": {count}}}",
                slots.answer_only[chosen.answer_only]
            ),
            format!(
                "{opening}\n{} {frame}\n{intro}\n{{\"answer\": {count}, \"annotation\": {boxes:?}}}",
                slots.answer_and_annotation[chosen.answer_and_annotation]
            ),
        ];
        let phrasing = Phrasing {
            keys: &self.keys,
            prompt_variants: chosen,
        };
        (prompts, phrasing)
    }
}
