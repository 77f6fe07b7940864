"""Take real `GRPOTrainer` steps on a stored dataset and on `datasets.rows`.

The model is a tiny, randomly initialised LLaVA, so nothing is downloaded. It needs the `datasets`
extra, torch, torchvision, transformers and trl, and runs on a CPU in about a minute.
"""

import os
import tempfile
from itertools import chain, islice
from pathlib import Path
from typing import Any

os.environ["HF_HUB_OFFLINE"] = "1"

import torch
import transformers
import trl
from datasets import Dataset, IterableDataset, load_dataset
from tokenizers import Tokenizer, models, pre_tokenizers

from gridaudit.datasets import generate, rows
from gridaudit.rewards import trl_reward

TASKS = ["reachable_region_size", "reachable_chest_count"]
SIDE, PATCH = 32, 8
TEMPLATE = (
    "{% for message in messages %}{{ message.role }} "
    "{% if message.content is string %}{{ message.content }}{% else %}"
    "{% for part in message.content %}{{ '<image>' if part.type == 'image' else part.text }} "
    "{% endfor %}{% endif %}{% endfor %}{% if add_generation_prompt %}assistant {% endif %}"
)


def tiny_processor() -> transformers.LlavaProcessor:
    """Its words are whole replies, so a random model is sometimes right and has a gradient."""
    words = ["<pad>", "<unk>", "<eos>", *(f'{{"answer":{number}}}' for number in range(9))]
    core = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        pad_token="<pad>",
        unk_token="<unk>",
        eos_token="<eos>",
        extra_special_tokens={"image_token": "<image>"},
    )
    pictures = transformers.CLIPImageProcessor(size={"shortest_edge": SIDE}, crop_size=SIDE)
    return transformers.LlavaProcessor(
        pictures,
        tokenizer,
        patch_size=PATCH,
        vision_feature_select_strategy="default",
        num_additional_image_tokens=1,
        chat_template=TEMPLATE,
    )


def tiny_model(tokenizer: transformers.PreTrainedTokenizerBase) -> torch.nn.Module:
    sizes = {
        "hidden_size": 16,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
    }
    config = transformers.LlavaConfig(
        vision_config=transformers.CLIPVisionConfig(image_size=SIDE, patch_size=PATCH, **sizes),
        text_config=transformers.LlamaConfig(vocab_size=len(tokenizer), **sizes),
        image_token_index=tokenizer.image_token_id,
    )
    return transformers.LlavaForConditionalGeneration(config)


def train(name: str, dataset: Dataset | IterableDataset, folder: Path, workers: int = 0) -> None:
    transformers.set_seed(0)
    processor = tiny_processor()
    model = tiny_model(processor.tokenizer)

    def watched() -> dict[str, Any]:
        return {name: weight.detach().clone() for name, weight in model.named_parameters()}

    before = watched()
    trainer = trl.GRPOTrainer(
        model=model,
        processing_class=processor,
        reward_funcs=trl_reward,
        train_dataset=dataset,
        args=trl.GRPOConfig(
            output_dir=str(folder / "run"),
            max_steps=2,
            per_device_train_batch_size=32,
            num_generations=8,
            max_completion_length=2,
            # A stray image token in a reply would have no picture to go with it.
            generation_kwargs={"suppress_tokens": [processor.tokenizer.image_token_id]},
            dataloader_num_workers=workers,
            learning_rate=1e-3,
            logging_steps=1,
            use_cpu=True,
            bf16=False,
            report_to="none",
            save_strategy="no",
        ),
    )
    trainer.train()

    rewards = [entry["reward"] for entry in trainer.state.log_history if "reward" in entry]
    changed = [key for key, weight in watched().items() if not weight.equal(before[key])]
    assert max(rewards) > 0, "no reply earned a reward"
    assert any("vision_tower" in key for key in changed), "the pictures did not reach the model"
    print(f"trl {trl.__version__}, {name}: mean rewards {rewards}, {len(changed)} tensors updated")


def check_loaders() -> None:
    """The workers of a plain `DataLoader` give each row once, whether or not the rows end."""
    some = rows(TASKS, count=4)
    for source in (some, rows(TASKS)):
        loader = torch.utils.data.DataLoader(source, num_workers=2, collate_fn=list)
        assert list(islice(chain.from_iterable(loader), len(some))) == list(some)


def main(folder: Path) -> None:
    check_loaders()
    generate(TASKS, count=8, out=folder / "data")
    stored = load_dataset(str(folder / "data"), split="train", cache_dir=str(folder / "cache"))
    train("stored rows", stored, folder)
    train("rows by index", rows(TASKS, count=1000).to_dataset(), folder, workers=2)
    train("rows without end", rows(TASKS, level=range(1, 3)).to_dataset(), folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
