// Takes down one thread's vector code. Nothing is computed until a recording ends, since whether a product fuses
// depends on what is done with it later.
#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "sim/arch/units.hpp"
#include "sim/sfpu/custom/cursor.hpp"
#include "sim/sfpu/custom/vectors.hpp"
#include "sim/sfpu/setup.hpp"

namespace tensim::sfpu::custom {

struct Call {
    abi::vector::Command command;
    std::array<uint32_t, 4> words;
    uint32_t number;
    Place place;
};

// What the thread's other calls have left behind.
struct Surroundings {
    Setup& setup;
    std::optional<uint32_t> last_slot;  // Of a tile operation since the last routine began.
    bool mode3_stays;
};

// The kinds of API call that matter to vector code.
enum class Neighbour : uint8_t { Other, FpuInit, SfpuInit, FpuOperation, SfpuOperation };

class Recorder {
public:
    explicit Recorder(Thread thread) : thread_(thread), vectors_(thread) {}

    // Returns the handle of the result. Throws `Unsupported`.
    uint32_t take(const Call& call, const Surroundings& around);
    void take_nop();
    void meet(Neighbour neighbour, Place place);

    [[nodiscard]] bool empty() const { return recording_.operations.size() == 1; }
    // Whether the recording must end before it takes any more.
    [[nodiscard]] bool due() const { return due_ && !empty(); }
    // How many instructions the last call has issued.
    [[nodiscard]] uint32_t issued() const { return issued_; }

    // `words` are all that the kernel has in its registers and on its stack.
    Recording& end(std::vector<uint32_t> words);
    void restart(const Translation& translation);

    std::vector<Doubt> doubts;  // For the caller to take.
    Cycles began;
    Cycles last_call = kNever;

private:
    static constexpr uint32_t kReplayLength = 32;

    struct Replay {
        void load(uint32_t word);

        std::array<uint32_t, kReplayLength> words{};
        std::bitset<kReplayLength> loaded{};
        std::bitset<kReplayLength> disturbed{};
        uint32_t next = 0;
        uint32_t left = 0;
        bool executes = false;
    };

    uint16_t append(Operation operation, uint32_t weight);
    uint32_t compute(const Call& call, const Surroundings& around);
    void add_arguments(Operation& operation);
    void expand(uint32_t word, Place place, const Surroundings& around);
    void replay(uint32_t word, Place place, const Surroundings& around);
    void issue(uint32_t word, Place place, const Surroundings& around);
    void set_counter(uint32_t word);
    void set_mode(uint32_t mode, uint32_t field, Setup& setup);
    uint32_t field_of(uint32_t mode, Place place, const Surroundings& around);
    uint16_t access(uint32_t address, uint32_t mode, Place place, const Surroundings& around);
    void doubt(std::string_view text, Place place);

    Thread thread_;
    Recording recording_;
    Vectors vectors_;
    Cursor cursor_;
    Replay replay_;
    std::array<uint32_t, 12> arguments_{};
    std::array<std::optional<uint32_t>, Cursor::kModes> modes_{};
    bool modes_disturbed_ = false;    // By an init of the FPU, since the kernel last set one.
    bool changed_fpu_modes_ = false;  // Since the last init of the FPU.
    uint32_t weight_ = 0;
    uint32_t issued_ = 0;
    bool due_ = false;
};

}  // namespace tensim::sfpu::custom
