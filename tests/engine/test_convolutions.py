"""The aligner's convolutions, as they are arranged for a CPU, against transformers' own."""

import pytest
import torch
from transformers import AutoConfig, AutoModel

from subtool.engine.speech.convolutions import arrange_for_cpu


@pytest.mark.parametrize("kind", ["wav2vec2", "hubert"])
@pytest.mark.parametrize(("norm", "bias"), [("group", False), ("group", True), ("layer", True)])
def test_they_give_the_same_states_for_any_length(kind, norm, bias):
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 1, "intermediate_size": 8, "conv_dim": [8] * 7}
    config = AutoConfig.for_model(kind, feat_extract_norm=norm, conv_bias=bias, **sizes)
    model = AutoModel.from_config(config).eval().requires_grad_(False)
    for weights in model.feature_extractor.conv_layers[0].layer_norm.parameters():
        weights.normal_()
    sounds = [torch.randn(2, length) + 0.3 for length in (400, 32_079, 32_080, 32_400, 70_001)]
    plain = [model(sound).last_hidden_state for sound in sounds]
    arrange_for_cpu(model)
    for sound, states in zip(sounds, plain, strict=True):
        torch.testing.assert_close(model(sound).last_hidden_state, states, atol=1e-3, rtol=0)
