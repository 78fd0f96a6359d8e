// Compares tensors bit for bit in GoogleTest. It needs no library of ours, so the same tests run on a card.
//
//     EXPECT_THAT(got, tensim::SameBits(expected).tiled(columns));
//     EXPECT_TRUE(tensim::SameBits(expected)(got));  // Without gMock.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <iomanip>
#include <iterator>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace tensim {

// The elements are integers, floats or bfloat16. NaN payloads and the sign of zero count.
template <typename T>
class SameBits {
public:
    using is_gtest_matcher = void;

    template <typename Container>
    explicit SameBits(const Container& expected) : expected_(std::begin(expected), std::end(expected)) {}

    // Each names a difference by its row and column: for rows of this width, or for tiles as the device stores them.
    [[nodiscard]] SameBits rows_of(size_t columns) const { return laid_out(columns, false); }
    [[nodiscard]] SameBits tiled(size_t columns = kTileSide) const { return laid_out(columns, true); }

    template <typename Container>
    testing::AssertionResult operator()(const Container& got) const {
        std::ostringstream text;
        return MatchAndExplain(got, &text) ? testing::AssertionSuccess() : testing::AssertionFailure() << text.str();
    }

    template <typename Container>
    bool MatchAndExplain(const Container& got, std::ostream* out) const {
        static_assert(sizeof(*std::data(got)) == sizeof(T), "the elements of the two tensors differ in size");
        std::ostringstream lines;
        size_t different = 0;
        for (size_t i = 0; i < std::min(std::size(got), expected_.size()); ++i) {
            const auto value = std::bit_cast<T>(std::data(got)[i]);
            if (bits_of(value) != bits_of(expected_[i]) && different++ < kShown) {
                lines << "\n  " << place_of(i) << ": got " << text_of(value) << ", expected " << text_of(expected_[i]);
            }
        }
        if (out != nullptr && std::size(got) != expected_.size()) {
            *out << "there are " << std::size(got) << " elements, and " << expected_.size() << " were expected. ";
        }
        if (out != nullptr && different != 0) {
            *out << different << " of " << expected_.size() << " elements differ:" << lines.str()
                 << (different > kShown ? "\n  and " + std::to_string(different - kShown) + " more" : "");
        }
        return different == 0 && std::size(got) == expected_.size();
    }

    void DescribeTo(std::ostream* out) const { *out << "has the bits of " << expected_.size() << " given elements"; }
    void DescribeNegationTo(std::ostream* out) const { *out << "differs from the given elements in some bit"; }

private:
    static_assert(std::is_arithmetic_v<T> || sizeof(T) == 2, "the elements must be numbers or bfloat16");
    static constexpr size_t kShown = 8;
    static constexpr size_t kTileSide = 32;
    static constexpr size_t kFaceSide = 16;

    [[nodiscard]] SameBits laid_out(size_t columns, bool in_tiles) const {
        SameBits copy = *this;
        copy.columns_ = columns;
        copy.tiled_ = in_tiles;
        return copy;
    }

    static uint64_t bits_of(const T& value) {
        uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof value);
        return bits;
    }

    static std::string text_of(const T& value) {
        std::ostringstream text;
        text << "0x" << std::hex << std::setfill('0') << std::setw(2 * sizeof value) << bits_of(value) << std::dec
             << " (" << std::setprecision(9);
        if constexpr (std::is_arithmetic_v<T>) {
            text << +value;
        } else {
            text << std::bit_cast<float>(static_cast<uint32_t>(bits_of(value) << 16));
        }
        return text.str() + ")";
    }

    [[nodiscard]] std::string place_of(size_t index) const {
        const auto pair = [](size_t row, size_t column) {
            return "[" + std::to_string(row) + ", " + std::to_string(column) + "]";
        };
        if (columns_ == 0) {
            return "[" + std::to_string(index) + "]";
        }
        if (!tiled_) {
            return pair(index / columns_, index % columns_);
        }
        const size_t across = (columns_ + kTileSide - 1) / kTileSide;
        const size_t tile = index / (kTileSide * kTileSide);
        const size_t face = index / (kFaceSide * kFaceSide) % 4;
        const size_t row = face / 2 * kFaceSide + index / kFaceSide % kFaceSide;
        const size_t column = face % 2 * kFaceSide + index % kFaceSide;
        return pair(tile / across * kTileSide + row, tile % across * kTileSide + column) + " tile " +
               std::to_string(tile) + ", row " + std::to_string(row) + ", column " + std::to_string(column);
    }

    std::vector<T> expected_;
    size_t columns_ = 0;
    bool tiled_ = false;
};

template <typename Container>
SameBits(const Container&) -> SameBits<std::remove_cvref_t<decltype(*std::begin(std::declval<const Container&>()))>>;

}  // namespace tensim
