#include "runtime/tensor/npy_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <set>
#include <string_view>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = size_t{1} << 20;
constexpr size_t kMaxDimensions = 64;

// The Python literal in the header: a dict of a string, a bool and a tuple of integers.
class DictParser {
public:
    explicit DictParser(std::string_view text) : rest_(text) {}

    NpyHeader parse() {
        NpyHeader header;
        std::set<std::string_view> seen;
        expect("{");
        while (!accept("}")) {
            const std::string_view key = string();
            seen.insert(key);
            expect(":");
            if (key == "descr") {
                type(header);
            } else if (key == "fortran_order") {
                header.fortran_order = boolean();
            } else if (key == "shape") {
                header.shape = tuple();
            } else {
                throw BadInput("", fmt::format("its header has the unknown key {}", in_quotes(key)));
            }
            separator("}");
        }
        if (seen.size() != 3) {
            throw BadInput("", "its header lacks one of descr, fortran_order and shape");
        }
        return header;
    }

private:
    [[noreturn]] void fail(std::string_view wanted) const {
        throw BadInput("",
                       fmt::format("its header is damaged: expected {} at {}", wanted, in_quotes(rest_.substr(0, 20))));
    }

    bool next_is(std::string_view token) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        return rest_.starts_with(token);
    }

    bool accept(std::string_view token) {
        const bool found = next_is(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    void expect(std::string_view token) {
        if (!accept(token)) {
            fail(token);
        }
    }

    void separator(std::string_view closer) {
        if (!next_is(closer)) {
            expect(",");
        }
    }

    std::string_view string() {
        const size_t end = next_is("'") || next_is("\"") ? rest_.find(rest_.front(), 1) : std::string_view::npos;
        if (end == std::string_view::npos) {
            fail("a string");
        }
        const std::string_view value = rest_.substr(1, end - 1);
        rest_.remove_prefix(end + 1);
        return value;
    }

    bool boolean() {
        if (accept("True")) {
            return true;
        }
        expect("False");
        return false;
    }

    void type(NpyHeader& header) {
        if (next_is("[")) {
            throw BadInput("", "it holds a structured array");
        }
        const std::string_view descr = string();
        header.big_endian = descr.starts_with('>');
        header.type = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
    }

    std::vector<uint64_t> tuple() {
        std::vector<uint64_t> values;
        expect("(");
        while (!accept(")")) {
            const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), values.emplace_back());
            if (error != std::errc() || values.size() > kMaxDimensions) {
                fail("a shape");
            }
            rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
            accept("L");  // Python 2 wrote its long integers so.
            separator(")");
        }
        return values;
    }

    std::string_view rest_;
};

std::string read_exactly(std::istream& stream, size_t count) {
    std::string bytes(count, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(count))) {
        throw BadInput("", "it is not a .npy file, or ends within its header");
    }
    return bytes;
}

}  // namespace

NpyHeader read_npy_header(std::istream& stream) {
    const std::string start = read_exactly(stream, kMagic.size() + 2);
    if (!start.starts_with(kMagic)) {
        const bool pointer = start.starts_with("version ");
        throw BadInput("", start.starts_with("PK")
                               ? "it is a zip archive, such as a .npz; save one array with numpy.save"
                               : (pointer ? "it is a Git LFS pointer, not a .npy file" : "it is not a .npy file"));
    }
    const int version = static_cast<uint8_t>(start[kMagic.size()]);
    if (version < 1 || version > 3) {
        throw BadInput("", fmt::format("it has .npy version {}, and only 1 to 3 are known", version));
    }
    size_t length = 0;
    unsigned shift = 0;
    for (const char byte : read_exactly(stream, version == 1 ? 2 : 4)) {
        length |= size_t{static_cast<uint8_t>(byte)} << shift;
        shift += 8;
    }
    if (length > kMaxHeaderBytes) {
        throw BadInput("", fmt::format("its header has {} bytes, and the limit is {}", length, kMaxHeaderBytes));
    }
    return DictParser(read_exactly(stream, length)).parse();
}

std::string npy_header_bytes(const std::string& type, const Shape& shape) {
    constexpr size_t kPreamble = kMagic.size() + 4;
    std::string dict =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}", type.ends_with('1') ? '|' : '<',
                    type, fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    dict.resize(round_up(kPreamble + dict.size() + 1, 64) - kPreamble, ' ');
    dict.back() = '\n';
    return std::string(kMagic) + '\1' + '\0' + static_cast<char>(dict.size() & 0xFF) +
           static_cast<char>(dict.size() >> 8) + dict;
}

}  // namespace tensim
