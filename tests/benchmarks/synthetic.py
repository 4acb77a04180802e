"""Writes a deep stack of dense layers, spelled as JAX spells it, in either format."""

WIDTHS = (256, 512, 1024, 384)


def layers(count: int):
    for index in range(count):
        yield index, WIDTHS[index % len(WIDTHS)], WIDTHS[(index + 1) % len(WIDTHS)]


def hlo(count: int) -> str:
    regions, lines = [], ["x.0 = f32[8,256]{1,0} parameter(0)", "zero = f32[] constant(0)"]
    for i, before, after in layers(count):
        regions.append(
            f"region.{i} {{\n  a.{i} = f32[] parameter(0)\n  b.{i} = f32[] parameter(1)\n  ROOT add.{i} = f32[] add(a.{i}, b.{i})\n}}\n\n"
        )
        wide = f"f32[8,{after}]{{1,0}}"
        steps = [
            f"w.{i} = f32[{before},{after}]{{1,0}} parameter({i + 1})",
            f"dot.{i} = {wide} dot(x.{i}, w.{i}), lhs_contracting_dims={{1}}, rhs_contracting_dims={{0}}",
            f"square.{i} = {wide} multiply(dot.{i}, dot.{i})",
            f"sum.{i} = f32[8]{{0}} reduce(square.{i}, zero), dimensions={{1}}, to_apply=region.{i}",
            f"scale.{i} = f32[8]{{0}} rsqrt(sum.{i})",
            f"spread.{i} = {wide} broadcast(scale.{i}), dimensions={{0}}",
            f"normal.{i} = {wide} multiply(dot.{i}, spread.{i})",
            f"x.{i + 1} = {wide} tanh(normal.{i})",
        ]
        origin = f'op_name="jit(step)/layer_{i}" source_file="model.py"'
        lines += [f"{step}, metadata={{{origin} source_line={line}}}" for line, step in enumerate(steps, 10)]
    return "HloModule dense\n\n" + "".join(regions) + "ENTRY main {\n  " + "\n  ".join(lines) + "\n}\n"


def stablehlo(count: int) -> str:
    parameters, lines = ["%x0: tensor<8x256xf32>"], ["%zero = stablehlo.constant dense<0.0> : tensor<f32>"]
    for i, before, after in layers(count):
        weight, wide, row = f"tensor<{before}x{after}xf32>", f"tensor<8x{after}xf32>", "tensor<8xf32>"
        parameters.append(f"%w{i}: {weight}")
        lines += [
            f"%dot{i} = stablehlo.dot_general %x{i}, %w{i}, contracting_dims = [1] x [0] : (tensor<8x{before}xf32>, {weight}) -> {wide}",
            f"%square{i} = stablehlo.multiply %dot{i}, %dot{i} : {wide}",
            (
                f"%sum{i} = stablehlo.reduce(%square{i} init: %zero) applies stablehlo.add across dimensions = [1]"
                f" : ({wide}, tensor<f32>) -> {row}"
            ),
            f"%scale{i} = stablehlo.rsqrt %sum{i} : {row}",
            f"%spread{i} = stablehlo.broadcast_in_dim %scale{i}, dims = [0] : ({row}) -> {wide}",
            f"%normal{i} = stablehlo.multiply %dot{i}, %spread{i} : {wide}",
            f"%x{i + 1} = stablehlo.tanh %normal{i} : {wide}",
        ]
    lines.append(f"return %x{count} : {wide}")
    return f"func.func @main({', '.join(parameters)}) -> {wide} {{\n  " + "\n  ".join(lines) + "\n}\n"
