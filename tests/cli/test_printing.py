"""DPRINT, DEVICE_PRINT, tile slices and waypoints."""

import pytest

HEADER = '#include "api/debug/dprint.h"'


def lines_of(result):
    return [line for line in result.text.splitlines() if line.startswith("0:(")]


def test_both_styles_print_on_the_chosen_cores_and_take_no_cycle(tensim, sketch):
    prints = r"""
        DPRINT("{1} {0:#06x} {{{2}}} {3:.2f} {4} {5}\n", 255u, -3, true, 0.125f, "text", bf16_t(0x3FC0));
        DPRINT << "x=" << get_absolute_logical_x() << ' ' << HEX() << 255 << DEC() << SETW(4) << 7 << ENDL();
        DPRINT << SETW(0) << FIXED() << SETPRECISION(1) << BF16(0x4020) << ENDL();
        DPRINT_DATA0(DPRINT << "old" << ENDL());
        DPRINT_DATA1("the other NOC\n");
        DEVICE_PRINT("{} {:q} {}", 1ull << 40, 1);
    """

    def run(text):
        body = f"for (int i = 0; i < 1; ++i) {{ cb_push_back(0, 1); {text} cb_pop_front(0, 1); }}"
        return tensim.run(sketch([[0, 0, 2, 0]]).add("reader", body, HEADER).save())

    without, off = run(""), run(prints)
    tensim.env["TT_METAL_DPRINT_CORES"] = "1,0"
    on = run(prints)
    assert (lines_of(off), [note["kind"] for note in off.case["diagnostics"]]) == ([], ["older-api"] * 2)
    assert without.case["cycles"] == off.case["cycles"] == on.case["cycles"]
    *whole, last = lines_of(on)
    texts = ["-3 0x00ff {true} 0.12 text 1.5", "x=1 ff   7", "2.5", "old"]
    assert whole == [f"0:(x=1,y=0):NC: {text}" for text in texts], on.text
    assert last.startswith("0:(x=1,y=0):NC: 1099511627776 {:q: ")
    assert last.endswith("{no such argument}")


def test_prints_need_no_header(tensim, sketch):
    tensim.env["TT_METAL_DPRINT_CORES"] = "0,0"
    body = "uint32_t words[] = {1, 255}; DPRINT << U32_ARRAY(words, 2) << U32(7) << ' ' << F32(0.5f) << ENDL();"
    result = tensim.run(sketch().add("reader", body).save())
    assert lines_of(result) == ["0:(x=0,y=0):NC: 0x00000001 0x000000ff 7 0.5"]


def test_a_slice_shows_rows_and_columns_across_faces(tensim, sketch):
    reader = """
        cb_reserve_back(0, 1);
        auto* tile = reinterpret_cast<volatile uint16_t*>(get_write_ptr(0));
        tile[0] = 0x3F80, tile[256] = 0x4000, tile[512] = 0x4040, tile[768] = 0xC080;
        cb_push_back(0, 1);
    """
    compute = r"""
        cb_wait_front(0, 1);
        DPRINT_UNPACK("{}", TSLICE(0, 0, SliceRange::hw0_32_16()));
        DPRINT_PACK("{}\n", TSLICE(0, 9999, SliceRange::hw041()));
    """
    tensim.env["TT_METAL_DPRINT_CORES"] = "all"
    result = tensim.run(sketch().add("reader", reader).add("compute", compute, HEADER).save())
    outside, *rows = lines_of(result)
    assert "is not in L1" in outside
    assert rows == ["0:(x=0,y=0):TR0: 1 2", "0:(x=0,y=0):TR0: 3 -4"]


def test_a_hang_shows_the_last_waypoint(tensim, sketch):
    tensim.env["TT_METAL_DPRINT_CORES"] = "(0,0)-(1,1)"
    result = tensim.run(sketch().add("writer", 'WAYPOINT("A"); WAYPOINT("CWFW"); cb_wait_front(0, 1);').save())
    assert (result.diagnostic["kind"], lines_of(result)) == ("deadlock", ["0:(x=0,y=0):BR: last waypoint: CWFW"])


def test_a_bad_argument_matters_only_with_printing_on(tensim, sketch):
    case = sketch().add("reader", 'DPRINT("{}", stale);', HEADER).save()
    assert tensim.run(case).code == 0
    tensim.env["TT_METAL_DPRINT_CORES"] = "(0,0),(1,0)"
    result = tensim.run(case)
    assert (result.code, result.diagnostic["kind"]) == (2, "compile-error")
    assert result.diagnostic["message"].startswith("with printing on")


@pytest.mark.parametrize("setting", ["0", "x,y", "(0,0)-(1,1)-(2,2)"])
def test_a_bad_list_of_cores_is_refused(tensim, sketch, setting):
    tensim.env["TT_METAL_DPRINT_CORES"] = setting
    result = tensim.run(sketch().add("reader", "").save())
    assert result.code == 2
    assert "TT_METAL_DPRINT_CORES" in result.text
