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

    def linear(self, value: str, *layers: str) -> str:
        """The outputs of several layers stand side by side."""
        weight, bias = (
            np.concatenate([self.weights[f"{layer}.{part}"] for layer in layers])
            for part in ("weight", "bias")
        )
        return self.node("Add", self.node("MatMul", value, self.constant(weight.T)), self.constant(bias))

    def add_and_normalise(self, value: str, skipped: str, block: str) -> str:
        return self.normalise(self.node("Add", self.linear(value, f"{block}.dense"), skipped), block)

    def normalise(self, value: str, block: str) -> str:
        parameters = self.stored(f"{block}.LayerNorm.weight", f"{block}.LayerNorm.bias")
        return self.node("LayerNormalization", value, *parameters, epsilon=self.config["layer_norm_eps"])

    def by_head(self, value: str, name: str, *parts: str) -> list[str]:
        """Of the query, key and value, those that are named. One product makes them all."""
        width, heads = self.config["hidden_size"], self.config["num_attention_heads"]
        joined = self.linear(value, *(f"{name}.{part}" for part in parts))
        split = self.node("Reshape", joined, self.constant(np.array([-1, len(parts), heads, width // heads])))
        by_part = self.node("Transpose", split, perm=[1, 2, 0, 3])
        outputs = [f"{by_part} {part}" for part in parts]
        self.nodes.append(helper.make_node("Split", [by_part], outputs, f"{by_part} split"))
        return outputs

    def attention(self, asking: str, hidden: str, name: str) -> str:
        width, heads = self.config["hidden_size"], self.config["num_attention_heads"]
        query, key, value = (
            self.by_head(hidden, name, "query", "key", "value")
            if asking == hidden
            else self.by_head(asking, name, "query") + self.by_head(hidden, name, "key", "value")
        )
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
        widened = self.node("Gelu", self.linear(hidden, f"{name}.intermediate.dense"), domain=FUSED)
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
