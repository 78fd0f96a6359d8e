#include "runtime/compiler/line_table.hpp"

#include <dwarf.h>
#include <libdwarf.h>

#include <cstring>
#include <map>
#include <memory>
#include <mutex>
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
        for_each_unit([&](Dwarf_Die unit) {
            read_lines(unit, lines);
            for_each_entry(unit, [&](Dwarf_Die entry) {
                if (tag_of(entry) == DW_TAG_inlined_subroutine) {
                    add_inlined_call(entry, inlined_calls);
                }
            });
        });
    }

    std::vector<ElfItem> read_items() {
        std::vector<ElfItem> items;
        for_each_unit([&](Dwarf_Die unit) { for_each_entry(unit, [&](Dwarf_Die entry) { add_item(entry, items); }); });
        return items;
    }

private:
    template <typename Visit>
    void for_each_unit(Visit visit) {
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
            visit(unit);
        }
    }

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

    static Dwarf_Half tag_of(Dwarf_Die entry) {
        Dwarf_Half tag = 0;
        dwarf_tag(entry, &tag, nullptr);
        return tag;
    }

    [[nodiscard]] std::vector<Dwarf_Die> children_of(Dwarf_Die entry) const {
        std::vector<Dwarf_Die> children;
        Dwarf_Die child = nullptr;
        for (int status = dwarf_child(entry, &child, nullptr); status == DW_DLV_OK;
             status = dwarf_siblingof_b(debug_, children.back(), 1, &child, nullptr)) {
            children.push_back(child);
        }
        return children;
    }

    // An entry comes just before those within it.
    template <typename Visit>
    void for_each_entry(Dwarf_Die unit, Visit visit) const {
        for (std::vector<Dwarf_Die> pending{unit}; !pending.empty();) {
            Dwarf_Die entry = pending.back();
            pending.pop_back();
            visit(entry);
            const std::vector<Dwarf_Die> children = children_of(entry);
            pending.insert(pending.end(), children.begin(), children.end());
        }
    }

    // Null if the entry has no such attribute.
    [[nodiscard]] Dwarf_Die referred_to(Dwarf_Die entry, Dwarf_Half name) const {
        Dwarf_Attribute attribute = nullptr;
        Dwarf_Off offset = 0;
        Dwarf_Die other = nullptr;
        if (dwarf_attr(entry, name, &attribute, nullptr) == DW_DLV_OK &&
            dwarf_global_formref(attribute, &offset, nullptr) == DW_DLV_OK) {
            dwarf_offdie_b(debug_, offset, 1, &other, nullptr);
        }
        return other;
    }

    [[nodiscard]] uint64_t bytes_of(Dwarf_Die variable) const {
        constexpr int kDeepestType = 64;
        uint64_t elements = 1;
        Dwarf_Die type = referred_to(variable, DW_AT_type);
        for (int depth = 0; type != nullptr && depth < kDeepestType; ++depth, type = referred_to(type, DW_AT_type)) {
            const bool is_pointer = tag_of(type) == DW_TAG_pointer_type || tag_of(type) == DW_TAG_reference_type;
            if (const uint64_t bytes = is_pointer ? sizeof(uint32_t) : number_of(type, DW_AT_byte_size); bytes != 0) {
                return elements * bytes;
            }
            for (Dwarf_Die dimension : children_of(type)) {
                elements *= number_of(dimension, DW_AT_count);
            }
        }
        return 0;
    }

    void describe(Dwarf_Die entry, ElfItem& item) const {
        for (const Dwarf_Half link : std::array<Dwarf_Half, 2>{DW_AT_abstract_origin, DW_AT_specification}) {
            Dwarf_Die declaration = referred_to(entry, link);
            entry = declaration != nullptr ? declaration : entry;
        }
        char* name = nullptr;
        item.name = dwarf_diename(entry, &name, nullptr) == DW_DLV_OK ? name : "";
        item.place = place(number_of(entry, DW_AT_decl_file), number_of(entry, DW_AT_decl_line));
        item.bytes = item.kind == ElfItem::Kind::Function ? item.function_end - item.address : bytes_of(entry);
    }

    // The linker gives what it has dropped the address 0.
    void add_item(Dwarf_Die entry, std::vector<ElfItem>& items) {
        Dwarf_Attribute location = nullptr;
        Dwarf_Unsigned size = 0;
        Dwarf_Ptr expression = nullptr;
        ElfItem item;
        if (Dwarf_Addr low = 0; tag_of(entry) == DW_TAG_subprogram && dwarf_lowpc(entry, &low, nullptr) == DW_DLV_OK) {
            item = function_ = {.address = low, .function_end = low + number_of(entry, DW_AT_high_pc)};
        } else if (tag_of(entry) == DW_TAG_variable &&
                   dwarf_attr(entry, DW_AT_location, &location, nullptr) == DW_DLV_OK &&
                   dwarf_formexprloc(location, &size, &expression, nullptr) == DW_DLV_OK && size != 0) {
            const std::span bytes(static_cast<const uint8_t*>(expression), size);
            if (bytes[0] == DW_OP_addr && size == 1 + sizeof(uint32_t)) {
                item.kind = ElfItem::Kind::Global;
                std::memcpy(&item.address, &bytes[1], sizeof(uint32_t));
            } else if (bytes[0] == DW_OP_fbreg || bytes[0] == DW_OP_breg2) {
                item = {
                    .kind = ElfItem::Kind::Local, .address = function_.address, .function_end = function_.function_end};
            }
        }
        if (item.address != 0) {
            describe(entry, item);
        }
        if (!item.name.empty()) {
            items.push_back(std::move(item));
        }
    }

    ElfItem function_;
    Dwarf_Debug debug_ = nullptr;
    std::vector<std::string> files_;
    Dwarf_Addr unit_base_ = 0;
};

}  // namespace

LineTable::LineTable(const std::filesystem::path& elf) { DwarfReader(elf).read(lines_, inlined_calls_); }

std::shared_ptr<const LineTable> LineTable::of(const std::filesystem::path& elf) {
    constexpr size_t kMostKept = 64;
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::shared_ptr<const LineTable>> kept;
    const std::lock_guard lock(mutex);
    if (const auto known = kept.find(elf); known != kept.end()) {
        return known->second;
    }
    if (kept.size() == kMostKept) {
        kept.clear();
    }
    auto table = std::make_shared<const LineTable>(elf);
    return table->lines_.empty() ? table : kept[elf] = table;
}

std::vector<ElfItem> read_items(const std::filesystem::path& elf) { return DwarfReader(elf).read_items(); }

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
