"""Kernels of older releases run, and each old spelling gets a note."""

from pathlib import Path

import pytest

from tests.conformance.probe import digest, read_record, write_launch
from tests.conformance.probe_runs import run_on_tensim
from tests.conformance.probes.porting import PAIRS
from tests.support.launch import ROOT

READER_OF_2025 = """#include "dataflow_api.h"
#include "debug/dprint.h"
void kernel_main() {
    cb_reserve_back(0, 1);
    auto* words = reinterpret_cast<volatile uint32_t*>(get_write_ptr(0));
    for (uint32_t i = 0; i < 512; ++i) { words[i] = 0x3F803F80 + i; }
    cb_push_back(0, 1);
    DPRINT << "pushed" << ENDL();
    cb_wait_front(16, 1);
    ASSERT(reinterpret_cast<volatile uint32_t*>(get_read_ptr(16))[8] == 0x3F803F90);
}
"""
COMPUTE_OF_2025 = """#include "compute_kernel_api/tilize.h"
namespace NAMESPACE {
void MAIN {
    tilize_init(0, 1, 16);
    cb_wait_front(0, 1);
    volatile uint32_t* tile;
    cb_get_tile(0, 0, &tile);
    ASSERT(tile[4 + 3] == 0x3F803F83);
    cb_release_tile(0);
    cb_reserve_back(16, 1);
    tilize_block(0, 1, 16);
    cb_push_back(16, 1);
}
}
"""


def notes_of(result):
    assert result.code == 0, result.text
    assert {(note["kind"], note["severity"]) for note in result.case["diagnostics"]} <= {("older-api", "note")}
    return [
        (Path(note["locations"][0]["file"]).name, note["locations"][0]["line"], note["message"].split("`")[1])
        for note in result.case["diagnostics"]
    ]


@pytest.mark.parametrize(("older", "current"), PAIRS, ids=[current.name for _, current in PAIRS])
def test_older_spellings_give_the_bits_of_their_current_twins(older, current):
    output = run_on_tensim([older])[older.name]
    assert isinstance(output, bytes), output
    assert digest(output) == read_record("porting")[current.identity()]


def test_a_note_names_the_current_spelling_and_survives_the_cache(tensim, tmp_path):
    case = write_launch(tmp_path, PAIRS[1][:1], 0, expect=False)
    first, again = tensim.run(case), tensim.run(case)
    assert first.report == again.report
    assert "in ttnn 0.81.1 write `add_int_tile<DataFormat::Int32>(idst0, idst1, idst0)`" in first.text
    assert "the bits of ttnn 0.81.1" in first.text


def test_the_style_of_2025(tensim, sketch):
    case = sketch()
    for kind, text in (("reader", READER_OF_2025), ("compute", COMPUTE_OF_2025)):
        case.path.with_name(f"{kind}.cpp").write_text(text)
        case.kernel(case.path.with_name(f"{kind}.cpp"), kind)
    case.spec["programs"] *= 2
    assert notes_of(tensim.run(case.save())) == [
        ("compute.cpp", 1, "compute_kernel_api/tilize.h"),
        ("compute.cpp", 2, "NAMESPACE"),
        ("compute.cpp", 3, "MAIN"),
        ("compute.cpp", 4, "tilize_init"),
        ("compute.cpp", 7, "cb_get_tile"),
        ("compute.cpp", 9, "cb_release_tile"),
        ("reader.cpp", 1, "dataflow_api.h"),
        ("reader.cpp", 2, "debug/dprint.h"),
        ("reader.cpp", 8, "DPRINT <<"),
    ]


def test_the_classes_of_0_68(tensim, sketch):
    headers = "".join(f'#include "experimental/{h}.h"\n' for h in ("circular_buffer", "endpoints", "noc_semaphore"))
    body = """using experimental::Noc;
        Noc noc;
        experimental::CircularBuffer cb(0);
        experimental::Semaphore<> flag(0);
        auto* word = reinterpret_cast<volatile uint32_t*>(cb.get_write_ptr());
        *word = 7;
        noc.async_read<Noc::TxnIdMode::ENABLED>(experimental::UnicastEndpoint{}, cb, 64,
            {.noc_x = my_x[0], .noc_y = my_y[0], .addr = MEM_ZEROS_BASE}, {}, 1, 3);
        noc.async_read_barrier<Noc::BarrierMode::TXN_ID>(3);  // here
        ASSERT(*word == 0);
        if (get_absolute_logical_x() == 0) {
            flag.set(5);
            flag.set_multicast<Noc::McastMode::INCLUDE_SRC>(noc, 1, 2, 2, 2, 2);
            noc.async_write_barrier();
        }
        flag.wait(5);"""
    case = sketch([[0, 0, 1, 0]]).add("reader", body, headers)
    assert (*case.marked("reader"), "async_read_barrier") in notes_of(tensim.run(case.save()))


def test_a_current_kernel_may_have_old_names_of_its_own(tensim, sketch):
    own = "constexpr int ROW = 1, MAIN = 2; enum { HEX, DEC }; void mm_init() { compute_kernel_hw_startup(0, 16); }"
    assert notes_of(tensim.run(sketch().add("compute", "mm_init(); (void)(ROW + MAIN + HEX);", own).save())) == []


def test_a_call_whose_meaning_changed_is_noticed_alone(tensim, sketch):
    body = "compute_kernel_hw_startup(0, 16);\nexp_tile_init<true, true>();  // here"
    case = sketch().add("compute", body, '#include "api/compute/eltwise_unary/exp.h"')
    assert notes_of(tensim.run(case.save())) == [(*case.marked("compute"), "exp_tile_init")]
    assert notes_of(tensim.run(case.save(), "--suppress", "older-api")) == []


def test_an_older_kernels_own_error_is_not_buried(tensim, sketch):
    case = sketch().add("compute", "mm_init(0, 1, 16);\nmisspelt();  // here")
    result = tensim.run(case.save())
    assert (result.code, result.places) == (2, [case.marked("compute")])
    assert "mm_init" not in result.diagnostic["message"]


def test_every_older_header_compiles(tensim, sketch):
    folder = ROOT / "kernels" / "older"
    rows = [line.split() for line in (folder / "moved.txt").read_text().splitlines() if line[:1] not in ("", "#")]
    paths = {row[0]: row[1] for row in rows if row[0][-1] != "/"}
    paths |= {name: name for path in (folder / "api").rglob("*.h") if (name := str(path.relative_to(folder)))}
    case = sketch()
    for kind in ("reader", "compute"):
        chosen = [path for path, now in sorted(paths.items()) if now.startswith("api/compute/") == (kind == "compute")]
        case.add(kind, "", "".join(f'#include "{path}"\n' for path in chosen))
    assert len(notes_of(tensim.run(case.save()))) == len([row for row in rows if row[0][-1] != "/"])
