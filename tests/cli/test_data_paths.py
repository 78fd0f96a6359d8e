"""A tile that moves under the wrong setup is reported at its own line, and the nearest legal kernel is silent."""

import pytest

from tests.support.launch import BARE

HEADERS = "".join(
    f'#include "api/compute/{name}.h"\n'
    for name in ("pack_untilize", "tilize", "transpose", "transpose_dest", "untilize")
)
COPY = "copy_tile(0, 0, 0); // here"
PACK = "pack_tile(0, 16); // here"
UNTILIZE = "pack_untilize_dest<2>(16); // here"

# (kind, part of the message, the body with {} for the next or the last, what is faulty there, what would be legal)
FAULTS = [
    ("wrong-init", "force is transpose_init", "{} " + COPY, "transpose_init(0);", "copy_init(0);"),
    (
        "wrong-init",
        "without transpose_init",
        "{} transpose_tile(0, 0, 0); // here",
        "copy_init(0);",
        "copy_init(0, 1, 1);",
    ),
    (
        "wrong-init",
        "force is transpose_dest_init",
        "copy_init(0); transpose_dest_init(); {} " + COPY,
        "",
        "copy_init(0);",
    ),
    (
        "wrong-init",
        "before tilize_uninit",
        "tilize_init(0, 2, 16); {} copy_init(0); " + COPY,
        "",
        "tilize_uninit(0, 16);",
    ),
    ("wrong-init", "before untilize_uninit", "untilize_init(0); {} copy_init(0); " + COPY, "", "untilize_uninit(0);"),
    (
        "wrong-init",
        "without tilize_init",
        "{} tilize_block(0, 2, 16); // here",
        "copy_init(0);",
        "tilize_init(0, 2, 16);",
    ),
    ("wrong-init", "without pack_init", "pack_untilize_dest_init<2>(16); {} " + PACK, "", "pack_untilize_uninit(16);"),
    (
        "wrong-init",
        "force is pack_reconfig",
        "pack_untilize_dest_init<2>(16); {} " + UNTILIZE,
        "pack_reconfig_data_format(16);",
        "pack_reconfig_data_format(0, 16);",
    ),
    ("wrong-init", "remapped", "pack_untilize_dest_init<2, 2, false, 32, false, {}>(16); " + UNTILIZE, "false", "true"),
    (
        "wrong-init",
        "a matching copy_init",
        "reconfig_full_operand_srca(2); copy_init({}); copy_tile(2, 0, 0); // here",
        "0",
        "2",
    ),
    (
        "format-mismatch",
        "reconfig_full_operand_srca(2)",
        "{}; copy_init(2); copy_tile(2, 0, 0); // here",
        "reconfig_data_format_srca(2)",
        "reconfig_data_format_srca(0, 2)",
    ),
    ("format-mismatch", "8 x 32 tiles", "pack_reconfig_data_format<{}>(2); pack_tile(0, 2); // here", "false", "true"),
    ("dest-index", "slot 8", "copy_init(0); copy_block(0, 0, {}, 2); // here", "7", "6"),
    ("wild-address", "tilize_block", "tilize_init(0, {}, 16); tilize_block(0, 2, 16); // here", "0x7FFFFFF", "2"),
    ("wild-address", "pack_untilize_dest", "pack_untilize_dest_init<2, {}>(16); " + UNTILIZE, "0x7FFFFFE", "2"),
    (
        "unsupported",
        "L1 accumulation",
        "pack_reconfig_data_format(3); pack_reconfig_l1_acc({}); pack_tile(0, 3); // here",
        "1",
        "0",
    ),
]


def run(tensim, sketch, body):
    case = sketch()
    case.cb(2, 2, page_size=512)
    case.program["cbs"][-1]["formats"][0]["tile"] = [8, 32]
    case.cb(3, 1, "bfloat8_b")
    case.add("compute", f"compute_kernel_hw_startup(0, 16);\n{body}", HEADERS)
    return case, tensim.run(case.save(), *BARE)


@pytest.mark.parametrize(("kind", "words", "body", "faulty", "legal"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_and_its_twin(tensim, sketch, kind, words, body, faulty, legal):
    case, result = run(tensim, sketch, body.format(faulty))
    assert (result.diagnostic["kind"], result.places[0]) == (kind, case.marked("compute")), result.text
    assert words in result.text

    _, twin = run(tensim, sketch, body.format(legal))
    assert (twin.code, twin.case["diagnostics"]) == (0, []), twin.text
