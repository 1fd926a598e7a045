"""Builds a quantised ONNX graph from a BERT checkpoint, so that no PyTorch is needed."""

import json
import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

FUSED = "com.microsoft"
SWAP_HEADS = [0, 2, 1, 3]
INPUTS = ("input_ids", "token_type_ids")


class _Bert:
    """The graph takes one unpadded text, so it needs no attention mask."""

    def __init__(self, weights: Path, config: Path) -> None:
        self.config = json.loads(config.read_text())
        prefix = f"{self.config['model_type']}."
        self.weights = {name.removeprefix(prefix): value for name, value in load_file(weights).items()}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def stored(self, *names: str) -> list[str]:
        return [self.constant(self.weights[name]) for name in names]

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], output, None, domain, **attributes))
        return output

    def times(self, value: str, layer: str) -> str:
        return self.node("MatMul", value, self.constant(self.weights[f"{layer}.weight"].T))

    def linear(self, value: str, layer: str) -> str:
        return self.node("Add", self.times(value, layer), *self.stored(f"{layer}.bias"))

    def add_and_normalise(self, value: str, skipped: str, block: str) -> str:
        return self.normalise(self.node("Add", self.linear(value, f"{block}.dense"), skipped), block)

    def normalise(self, value: str, block: str) -> str:
        parameters = self.stored(f"{block}.LayerNorm.weight", f"{block}.LayerNorm.bias")
        return self.node("LayerNormalization", value, *parameters, epsilon=self.config["layer_norm_eps"])

    def attention(self, asking: str, hidden: str, name: str) -> str:
        width, heads = self.config["hidden_size"], self.config["num_attention_heads"]

        def by_head(value: str, part: str) -> str:
            shape = self.constant(np.array([1, -1, heads, width // heads]))
            split = self.node("Reshape", self.linear(value, f"{name}.{part}"), shape)
            return self.node("Transpose", split, perm=SWAP_HEADS)

        query, key, value = by_head(asking, "query"), by_head(hidden, "key"), by_head(hidden, "value")
        scores = self.node("FusedMatMul", query, key, domain=FUSED, transB=1, alpha=(width // heads) ** -0.5)
        mixed = self.node(
            "Transpose", self.node("MatMul", self.node("Softmax", scores), value), perm=SWAP_HEADS
        )
        return self.node("Reshape", mixed, self.constant(np.array([1, -1, width])))

    def layer(self, hidden: str, name: str, *, first_token_only: bool) -> str:
        asking = (
            self.node("Gather", hidden, self.constant(np.array([0])), axis=1) if first_token_only else hidden
        )
        attended = self.attention(asking, hidden, f"{name}.attention.self")
        hidden = self.add_and_normalise(attended, asking, f"{name}.attention.output")
        widened = self.times(hidden, f"{name}.intermediate.dense")
        widened = self.node(
            "BiasGelu", widened, *self.stored(f"{name}.intermediate.dense.bias"), domain=FUSED
        )
        return self.add_and_normalise(widened, hidden, f"{name}.output")

    def embeddings(self) -> str:
        words, positions, types = (
            self.weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        # The table of words is most of a model's size, and half precision is enough for it.
        word = self.node("Gather", self.constant(words.astype(np.float16)), INPUTS[0])
        word = self.node("Cast", word, to=TensorProto.FLOAT)
        tokens = self.node("Shape", INPUTS[0], start=1)
        position = self.node("Slice", self.constant(positions), self.constant(np.array([0])), tokens)
        kind = self.node("Gather", self.constant(types), INPUTS[1])
        return self.normalise(self.node("Add", self.node("Add", word, position), kind), "embeddings")

    def build(self) -> onnx.ModelProto:
        output = self.embeddings()
        classifies, layers = "classifier.weight" in self.weights, self.config["num_hidden_layers"]
        for number in range(layers):
            # A classifier reads only the first token, so its last layer need not work out the others.
            only = classifies and number == layers - 1
            output = self.layer(output, f"encoder.layer.{number}", first_token_only=only)
        if classifies:
            output = self.linear(self.node("Tanh", self.linear(output, "pooler.dense")), "classifier")
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, [1, "tokens"]) for name in INPUTS]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, "bert", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)


def build_quantised(weights: Path, config: Path, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        onnx.save(_Bert(weights, config).build(), full)
        logging.disable(logging.WARNING)  # the quantiser advises a step that this graph does not need
        quantize_dynamic(
            full,
            small,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,  # eight-bit weights overflow on processors without VNNI
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        small.rename(target)


if __name__ == "__main__":
    import sys

    build_quantised(*map(Path, sys.argv[1:]))
