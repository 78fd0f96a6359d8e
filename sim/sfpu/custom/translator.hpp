// Turns recordings into programs, once for each that differs.
#pragma once

#include <unordered_map>

#include "sim/sfpu/custom/recording.hpp"

namespace tensim::sfpu::custom {

class Translator {
public:
    // The result lasts until the next call. Throws `Refusal`.
    const Translation& translate(const Recording& recording, const IsStraight& is_straight);

private:
    struct Hash {
        size_t operator()(const Recording& recording) const;
    };

    std::unordered_map<Recording, Translation, Hash> translations_;
    std::unordered_map<uint64_t, bool> straight_;
    size_t size_ = 0;
};

}  // namespace tensim::sfpu::custom
