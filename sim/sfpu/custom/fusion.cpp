#include "sim/sfpu/custom/fusion.hpp"

#include <algorithm>
#include <numeric>

namespace tensim::sfpu::custom {
namespace {

using abi::vector::Helper;
using abi::vector::kFromBfloat16;
using abi::vector::kFromFloat16;
using abi::vector::kLiteral;
using Index = uint16_t;

constexpr size_t kMostDoubts = 8;

// A handle left in a register is usually stale, so what is only held must not count as a use of what is needed.
enum class Need : uint8_t { None, Perhaps, Surely };

bool is_test(const Operation& operation) { return operation.op >= Op::Greater && operation.op <= Op::SignMask; }

bool changes_flags(const Operation& operation) {
    const bool branches = operation.op == Op::Helper && static_cast<Helper>(operation.mode) >= Helper::ExpFine;
    return is_test(operation) || branches || operation.op == Op::Else || operation.op == Op::Pop;
}

bool has_effect(const Operation& operation) {
    switch (operation.op) {
        case Op::Arguments: return operation.number != 0;
        case Op::Helper: return static_cast<Helper>(operation.mode) == Helper::SquareRootInit;
        case Op::Instruction:
        case Op::Store:
        case Op::WriteRegister:
        case Op::Random:
        case Op::Routine: return true;
        default: return operation.op >= Op::Push && operation.op <= Op::Pop;
    }
}

// The compiler does this first, so an assignment still counts as a use of the value that it replaces.
std::vector<Need> drop_dead(std::vector<Operation>& operations) {
    std::vector<Need> needs(operations.size());
    for (size_t index = operations.size(); index-- > 1;) {
        const Need own = operations[index].op == Op::Hold ? Need::Perhaps : needs[index];
        needs[index] = has_effect(operations[index]) ? Need::Surely : own;
        if (needs[index] == Need::None) {
            operations[index] = {.place = operations[index].place};
        }
        for (const Index operand : operations[index].operands) {
            needs[operand] = std::max(needs[operand], needs[index]);
        }
    }
    return needs;
}

// The stretches of code between changes of the flags, each within the one whose lanes it narrows.
class Regions {
public:
    explicit Regions(const Predication& predication) : stack_(predication.depth, 0) {
        for (size_t level = 0; level <= predication.depth; ++level) {
            if ((predication.partial >> level) % 2 != 0) {
                open(current_);
            }
            if (level < stack_.size()) {
                stack_[level] = current_;
            }
        }
    }

    [[nodiscard]] uint32_t current() const { return current_; }

    [[nodiscard]] bool contains(uint32_t region) const {
        while (region > current_) {
            region = parents_[region];
        }
        return region == current_;
    }

    void follow(Op op) {
        const uint32_t top = stack_.empty() ? 0 : stack_.back();
        if (op == Op::Push) {
            stack_.push_back(current_);
        } else if (op == Op::Narrow || op == Op::Else) {
            open(op == Op::Else ? top : current_);
        } else if (op == Op::Pop && !stack_.empty()) {
            current_ = top;
            stack_.pop_back();
        }
    }

private:
    void open(uint32_t parent) {
        current_ = static_cast<uint32_t>(parents_.size());
        parents_.push_back(parent);
    }

    std::vector<uint32_t> parents_{0};
    std::vector<uint32_t> stack_;
    uint32_t current_ = 0;
};

// An assignment merges only if the old value has lanes that are now disabled. Any other is just a new name.
void resolve_assignments(std::vector<Operation>& operations, const Predication& predication) {
    Regions regions(predication);
    std::vector<uint32_t> homes(operations.size());
    std::vector<Index> names(operations.size());
    std::iota(names.begin(), names.end(), Index{0});
    for (size_t index = 1; index < operations.size(); ++index) {
        Operation& operation = operations[index];
        const Index old = operation.operands[0];
        regions.follow(operation.op);
        const bool from_earlier = operation.op == Op::Held || (operation.op == Op::Constant && operation.row != 0);
        homes[index] = from_earlier ? 0 : regions.current();
        for (Index& operand : operation.operands) {
            operand = names[operand];
        }
        if (operation.op != Op::Assign) {
            continue;
        }
        if (old == 0 || regions.contains(homes[old])) {
            names[index] = operation.operands[1];
            operation = {.place = operation.place};
        } else {
            homes[index] = homes[old];
            operation.operands = {operation.operands[1], 0, 0, operation.operands[0]};
        }
    }
}

class Combiner {
public:
    Combiner(std::vector<Operation>& operations, const std::vector<Need>& needs, const IsStraight& is_straight,
             Translation& translation)
        : needs_(needs),
          operations_(operations),
          is_straight_(is_straight),
          translation_(translation),
          facts_(operations.size()) {
        uint32_t flags = 0;
        uint32_t block = 0;
        for (size_t index = 1; index < operations.size(); ++index) {
            const Operation& operation = operations[index];
            flags += changes_flags(operation) ? 1U : 0U;
            block += index > 1 && operation.op != Op::Hold && is_new_block(index) ? 1U : 0U;
            facts_[index] = {.flags = flags, .block = block};
            for (const Index operand : operation.operands) {
                facts_[operand].uses += operation.op != Op::Hold && needs[operand] == needs[index] ? 1U : 0U;
            }
        }
    }

    // An assignment first becomes one instruction with the arithmetic that it assigns.
    void run() {
        for (size_t index = 1; index < operations_.size(); ++index) {
            current_ = static_cast<Index>(index);
            if (self().op == Op::Assign) {
                merge_assignment();
            }
        }
        for (size_t index = 1; index < operations_.size(); ++index) {
            current_ = static_cast<Index>(index);
            for (Index& operand : self().operands) {
                operand = facts_[operand].name != 0 ? facts_[operand].name : operand;
            }
            if (has_fate(current_, Fate::Fused)) {
                doubt("uses a product again after a call; the bits assume that its first sum was fused all the same");
            }
            while (!facts_[index].merged && combine()) {
            }
        }
        set_fates();
    }

private:
    struct Facts {
        uint32_t flags = 0;  // How often they have changed.
        uint32_t block = 0;
        uint32_t uses = 0;
        Index name = 0;  // What it has turned out to be a copy of.
        bool fused = false;
        bool suspect = false;
        bool merged = false;  // Into its assignment.
    };

    Operation& self() { return operations_[current_]; }

    [[nodiscard]] bool is_new_block(size_t index) const {
        const Place from = operations_[index - 1].place;
        return from != operations_[index].place && !is_straight_(from, operations_[index].place);
    }

    void doubt(const char* text) {
        if (translation_.doubts.size() < kMostDoubts) {
            translation_.doubts.push_back({text, self().place});
        }
    }

    [[nodiscard]] bool is_literal(Index index) const {
        return operations_[index].op == Op::Constant && (operations_[index].mode & kLiteral) != 0;
    }

    [[nodiscard]] bool is_unit(Index index) const {
        return is_literal(index) && numerics::magnitude_of(operations_[index].number) == numerics::kOne;
    }

    // Such a constant goes into SFPMULI or SFPADDI, which cannot negate. 0, 1 and -1 have registers of their own.
    [[nodiscard]] bool is_immediate(Index index) const {
        const Operation& constant = operations_[index];
        if (!is_literal(index)) {
            return constant.op == Op::Constant && (constant.mode & kFromBfloat16) != 0;
        }
        return (constant.mode & kFromFloat16) == 0 && constant.number % 0x10000 == 0 && constant.number != 0 &&
               !is_unit(index);
    }

    void add_uses(Index index, int count) {
        facts_[index].uses += needs_[index] == needs_[current_] ? static_cast<uint32_t>(count) : 0;
    }

    // Whether only this operation needs that one, and under the same flags.
    bool is_private(Index index) {
        const uint32_t own_uses = self().operands[kOldLanes] == index ? 2 : 1;
        return needs_[index] == needs_[current_] && facts_[index].uses == own_uses &&
               facts_[index].flags == facts_[current_].flags;
    }

    bool can_absorb(Index index, Op op) {
        return operations_[index].op == op && is_private(index) && facts_[index].block == facts_[current_].block;
    }

    // The absorbed operation's uses of its operands become this one's.
    void absorb(Index index) {
        const Index its_old = operations_[index].operands[kOldLanes];
        if (Index& old = self().operands[kOldLanes]; old == index) {
            old = its_old;
        } else {
            add_uses(its_old, -1);
        }
        facts_[index].uses = 0;
        facts_[index].fused = true;
    }

    void become(const Operation& other, uint8_t negations) {
        Operation& operation = self();
        operation.op = other.op;
        operation.mode = other.mode ^ negations;
        std::copy_n(other.operands.begin(), kOldLanes, operation.operands.begin());
    }

    bool combine() {
        switch (self().op) {
            case Op::Assign: return combine_assignment();
            case Op::Negate: return combine_negation();
            case Op::Multiply: return combine_product();
            case Op::Add: return combine_sum();
            default: return false;
        }
    }

    bool combine_assignment() {
        const Index value = self().operands[0];
        const Index old = self().operands[kOldLanes];
        if (old == 0 || old == value) {
            add_uses(value, static_cast<int>(facts_[current_].uses) - (old == value ? 2 : 1));
            facts_[current_].name = value;
            return false;
        }
        return merge_assignment();
    }

    bool merge_assignment() {
        const Index value = self().operands[0];
        const Operation& source = operations_[value];
        const bool is_plain = is_arithmetic(source.op) && source.operands[kOldLanes] == 0;
        if (!is_plain || value == self().operands[kOldLanes] || !can_absorb(value, source.op)) {
            return false;
        }
        become(source, 0);
        self().place = source.place;
        facts_[value].merged = true;
        return true;
    }

    bool combine_negation() {
        const Index value = self().operands[0];
        const Operation& source = operations_[value];
        if (is_literal(value) && source.number != 0 && self().operands[kOldLanes] == 0) {
            self() = {Op::Constant, source.mode, 0, {}, source.number ^ numerics::kSignBit, self().place};
            return false;
        }
        if (source.op == Op::Negate && facts_[value].flags == facts_[current_].flags) {
            const Index original = source.operands[0];
            if (is_private(value)) {
                absorb(value);
            } else {
                add_uses(value, -1);
                add_uses(original, 1);
            }
            become({.op = Op::Assign, .operands = {original}}, 0);
            return true;
        }
        const bool takes_immediate =
            source.op != Op::MultiplyAdd && (is_immediate(source.operands[0]) || is_immediate(source.operands[1]));
        if (is_arithmetic(source.op) && source.op != Op::Negate && !takes_immediate && can_absorb(value, source.op)) {
            absorb(value);
            become(source, source.op == Op::Multiply ? kNegateFirst : kNegateFirst | kNegateAddend);
        }
        return false;
    }

    bool combine_product() {
        for (const size_t side : {1U, 0U}) {
            if (const Index factor = self().operands[side]; is_unit(factor)) {
                const bool negates = numerics::is_negative(operations_[factor].number);
                become({.op = negates ? Op::Negate : Op::Assign, .operands = {self().operands[1 - side]}}, 0);
                return true;
            }
        }
        return false;
    }

    // Makes that term the first. Of two products, the first is the one that fuses.
    void bring_forward(size_t side) {
        if (Operation& sum = self(); side == 1) {
            std::swap(sum.operands[0], sum.operands[1]);
            sum.mode = static_cast<uint8_t>(sum.mode >> 1 | (sum.mode & kNegateFirst) << 1);
        }
    }

    bool combine_sum() {
        for (const size_t side : {0U, 1U}) {
            if (const Index term = self().operands[side]; can_absorb(term, Op::Negate)) {
                bring_forward(side);
                absorb(term);
                self().operands[0] = operations_[term].operands[0];
                self().mode ^= kNegateFirst;
                return true;
            }
        }
        for (const size_t side : {0U, 1U}) {
            const Index term = self().operands[side];
            const Operation& product = operations_[term];
            if (can_absorb(term, Op::Multiply)) {
                bring_forward(side);
                absorb(term);
                become({.op = Op::MultiplyAdd,
                        .mode = product.mode,
                        .operands = {product.operands[0], product.operands[1], self().operands[1]}},
                       self().mode);
                return false;
            }
            if (is_private(term) && (product.op == Op::Multiply || has_fate(term, Fate::Unused))) {
                doubt(
                    "adds a product that was made before a branch or a call; the bits assume that the card's compiler "
                    "does not fuse the two");
            }
        }
        return false;
    }

    [[nodiscard]] bool has_fate(Index index, Fate fate) const {
        return operations_[index].op == Op::Held && operations_[index].mode == static_cast<uint8_t>(fate);
    }

    // If a vector that is only held turns out to be used, it was a second use of any fused product behind it.
    void set_fates() {
        for (size_t index = 1; index < operations_.size(); ++index) {
            const Operation& operation = operations_[index];
            const auto is_suspect = [this](Index operand) {
                return needs_[operand] == Need::Surely ? facts_[operand].fused : facts_[operand].suspect;
            };
            facts_[index].suspect = std::ranges::any_of(operation.operands, is_suspect);
            if (operation.op == Op::Hold) {
                const Facts& held = facts_[operation.operands[0]];
                const bool may_fuse = operations_[operation.operands[0]].op == Op::Multiply && held.uses == 0 &&
                                      held.flags == facts_[index].flags;
                const Fate unfused = may_fuse ? Fate::Unused : Fate::Settled;
                translation_.fates.push_back(held.fused || facts_[index].suspect ? Fate::Fused : unfused);
            }
        }
    }

    const std::vector<Need>& needs_;
    std::vector<Operation>& operations_;
    const IsStraight& is_straight_;
    Translation& translation_;
    std::vector<Facts> facts_;
    Index current_ = 0;
};

}  // namespace

std::vector<Operation> fuse(const Recording& recording, const IsStraight& is_straight, Translation& translation) {
    std::vector<Operation> operations = recording.operations;
    const std::vector<Need> needs = drop_dead(operations);
    resolve_assignments(operations, recording.predication);
    Combiner(operations, needs, is_straight, translation).run();
    return operations;
}

}  // namespace tensim::sfpu::custom
