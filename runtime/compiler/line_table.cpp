#include "runtime/compiler/line_table.hpp"

#include <dwarf.h>
#include <libdwarf.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

namespace tensim {
namespace {

using Span = LineTable::Span;

// Reads one file. libdwarf frees all that it hands out when the file is closed, line contexts apart.
class DwarfReader {
public:
    explicit DwarfReader(const std::filesystem::path& elf) {
#ifdef DW_LIBDWARF_VERSION_MAJOR  // The interface changed in 2021, after Debian 12's release of the library.
        dwarf_init_path(elf.c_str(), nullptr, 0, DW_GROUPNUMBER_ANY, ignore_error, nullptr, &debug_, nullptr);
#else
        dwarf_init_path(elf.c_str(), nullptr, 0, DW_DLC_READ, DW_GROUPNUMBER_ANY, ignore_error, nullptr, &debug_,
                        nullptr, 0, nullptr, nullptr);
#endif
    }

    DwarfReader(const DwarfReader&) = delete;
    DwarfReader& operator=(const DwarfReader&) = delete;

    ~DwarfReader() {
        if (debug_ != nullptr) {
#ifdef DW_LIBDWARF_VERSION_MAJOR
            dwarf_finish(debug_);
#else
            dwarf_finish(debug_, nullptr);
#endif
        }
    }

    void read(std::vector<Span>& lines, std::vector<Span>& inlined_calls) {
        Dwarf_Unsigned next_unit = 0;
        Dwarf_Die unit = nullptr;
        while (debug_ != nullptr &&
               dwarf_next_cu_header_d(debug_, 1, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                                      &next_unit, nullptr, nullptr) == DW_DLV_OK &&
               dwarf_siblingof_b(debug_, nullptr, 1, &unit, nullptr) == DW_DLV_OK) {
            char** names = nullptr;
            Dwarf_Signed count = 0;
            dwarf_srcfiles(unit, &names, &count, nullptr);
            files_.assign(names, names + count);
            unit_base_ = 0;
            dwarf_lowpc(unit, &unit_base_, nullptr);
            read_lines(unit, lines);
            read_inlined_calls(unit, inlined_calls);
        }
    }

private:
    // Without a handler, libdwarf ends the process.
    static void ignore_error(Dwarf_Error /*error*/, Dwarf_Ptr /*argument*/) {}

    // DWARF 4 counts files from 1.
    [[nodiscard]] Location place(Dwarf_Unsigned file, Dwarf_Unsigned line) const {
        return {file - 1 < files_.size() ? files_[file - 1] : "", static_cast<uint32_t>(line)};
    }

    void read_lines(Dwarf_Die unit, std::vector<Span>& lines) const {
        Dwarf_Unsigned version = 0;
        Dwarf_Small tables = 0;
        Dwarf_Line_Context context = nullptr;
        if (dwarf_srclines_b(unit, &version, &tables, &context, nullptr) != DW_DLV_OK) {
            return;
        }
        const std::unique_ptr<std::remove_pointer_t<Dwarf_Line_Context>, void (*)(Dwarf_Line_Context)> owner(
            context, dwarf_srclines_dealloc_b);
        Dwarf_Line* rows = nullptr;
        Dwarf_Signed count = 0;
        dwarf_srclines_from_linecontext(context, &rows, &count, nullptr);
        bool open = false;
        for (Dwarf_Line row : std::span(rows, static_cast<size_t>(count))) {
            Dwarf_Addr address = 0;
            Dwarf_Unsigned file = 0;
            Dwarf_Unsigned line = 0;
            Dwarf_Bool ends = 0;
            dwarf_lineaddr(row, &address, nullptr);
            dwarf_line_srcfileno(row, &file, nullptr);
            dwarf_lineno(row, &line, nullptr);
            dwarf_lineendsequence(row, &ends, nullptr);
            if (open) {
                lines.back().end = address;
            }
            if (ends == 0 && line != 0) {
                lines.push_back({address, address, place(file, line)});
            } else if (ends == 0 && open) {
                lines.push_back({address, address, lines.back().place});
                lines.back().place.note = "the compiler has moved or merged this code, so its line is only near here";
            }
            open = ends == 0 && (open || line != 0);
        }
    }

    static Dwarf_Unsigned number_of(Dwarf_Die entry, Dwarf_Half name) {
        Dwarf_Attribute attribute = nullptr;
        Dwarf_Unsigned value = 0;
        if (dwarf_attr(entry, name, &attribute, nullptr) == DW_DLV_OK) {
            name == DW_AT_ranges ? dwarf_global_formref(attribute, &value, nullptr)
                                 : dwarf_formudata(attribute, &value, nullptr);
        }
        return value;
    }

    void add_inlined_call(Dwarf_Die entry, std::vector<Span>& calls) const {
        const Location call = place(number_of(entry, DW_AT_call_file), number_of(entry, DW_AT_call_line));
        if (Dwarf_Addr low = 0; dwarf_lowpc(entry, &low, nullptr) == DW_DLV_OK) {
            calls.push_back({low, low + number_of(entry, DW_AT_high_pc), call});
            return;
        }
        Dwarf_Ranges* ranges = nullptr;
        Dwarf_Signed count = 0;
        Dwarf_Off offset = 0;
        Dwarf_Unsigned bytes = 0;
        dwarf_get_ranges_b(debug_, number_of(entry, DW_AT_ranges), entry, &offset, &ranges, &count, &bytes, nullptr);
        Dwarf_Addr base = unit_base_;
        for (const Dwarf_Ranges& range : std::span(ranges, static_cast<size_t>(count))) {
            if (range.dwr_type == DW_RANGES_ADDRESS_SELECTION) {
                base = range.dwr_addr2;
            } else if (range.dwr_type == DW_RANGES_ENTRY) {
                calls.push_back({base + range.dwr_addr1, base + range.dwr_addr2, call});
            }
        }
    }

    void read_inlined_calls(Dwarf_Die unit, std::vector<Span>& calls) const {
        for (std::vector<Dwarf_Die> pending{unit}; !pending.empty();) {
            Dwarf_Die entry = pending.back();
            pending.pop_back();
            if (Dwarf_Half tag = 0; dwarf_tag(entry, &tag, nullptr) == DW_DLV_OK && tag == DW_TAG_inlined_subroutine) {
                add_inlined_call(entry, calls);
            }
            Dwarf_Die child = nullptr;
            for (int status = dwarf_child(entry, &child, nullptr); status == DW_DLV_OK;
                 status = dwarf_siblingof_b(debug_, pending.back(), 1, &child, nullptr)) {
                pending.push_back(child);
            }
        }
    }

    Dwarf_Debug debug_ = nullptr;
    std::vector<std::string> files_;
    Dwarf_Addr unit_base_ = 0;
};

}  // namespace

LineTable::LineTable(const std::filesystem::path& elf) { DwarfReader(elf).read(lines_, inlined_calls_); }

std::vector<Location> LineTable::lines_at(uint32_t address) const {
    std::vector<Location> places;
    for (const std::vector<Span>* spans : {&inlined_calls_, &lines_}) {
        for (const Span& span : *spans) {
            if (span.begin <= address && address < span.end && span.place.line != 0) {
                places.insert(places.begin(), span.place);
            }
        }
    }
    return places;
}

}  // namespace tensim
