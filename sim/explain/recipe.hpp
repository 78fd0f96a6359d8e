// How a tile operation makes one element: which cells it reads, and what it would compute if nothing were rounded.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/explain/cell.hpp"

namespace tensim::explain {

struct Operand {
    enum class Role : uint8_t {
        Value,
        Anything,  // The operation does not care what the bits mean.
        Carried,   // What the result is added to, or compared with.
        Context,   // It can change the result, as a neighbour changes a shared exponent, but is not followed.
    };
    Element element;
    Role role = Role::Value;
};

// An operand, or the product of two.
struct Term {
    static constexpr uint32_t kNone = ~0U;
    uint32_t first = 0;
    uint32_t second = kNone;
    bool negative = false;
};

// One lane of a step of an SFPU program.
struct Primitive {
    enum class Kind : uint8_t { Operand, Constant, Lanewise };
    Kind kind = Kind::Constant;
    numerics::LaneOp op = numerics::LaneOp::Count;
    uint32_t word = 0;                    // The operand's index, or the constant.
    std::array<uint32_t, 3> arguments{};  // Earlier primitives.
};

struct Recipe {
    enum class Form : uint8_t {
        Sum,  // Of the terms. A copy has one, and a zero none.
        Maximum,
        Routine,
        SharedExponent,
    };

    [[nodiscard]] bool is_copy() const {
        return form == Form::Sum && terms.size() == 1 && terms[0].second == Term::kNone && !terms[0].negative;
    }

    static constexpr std::string_view kRoutine = "SFPU";

    std::string_view name{};  // "unpack", "FPU add" and the like.
    Form form = Form::Sum;
    bool wide = false;  // A whole row or column goes into it.
    Element result{};
    std::vector<Operand> operands{};
    std::vector<Term> terms{};
    std::vector<Primitive> primitives{};  // The last is the result.
    numerics::Relu relu{};                // Applied to the first term.
};

// What a sum or a maximum comes to, given a value for each operand. A blank one is empty.
Exact evaluate(const Recipe& recipe, std::span<const std::optional<Exact>> operands);

// Where each lane of an SFPU program's loads and stores goes.
class RoutineMap {
public:
    explicit RoutineMap(const tensix::VectorOp& op);

    void results(const tensix::VectorOp& op, uint32_t core, std::vector<Cell>& cells) const;
    void recipe(const tensix::VectorOp& op, uint32_t core, size_t index, Recipe& recipe) const;

    struct Lane {
        uint32_t step;
        uint32_t lane;
    };

    // Past permutations, and past loads of what the program itself has stored.
    [[nodiscard]] Lane source_of(Lane lane) const {
        const Extent& extent = extents_[lane.step];
        if (extent.first_source != Extent::kNone) {
            return sources_[extent.first_source + lane.lane];
        }
        return {lane.step, extent.uniform ? 0 : lane.lane};
    }

    [[nodiscard]] size_t stores() const { return stores_.size(); }
    // A kernel's own vector code has a line for each store.
    [[nodiscard]] Origin origin_of(size_t index, const Origin& call) const {
        const sfpu::Place place = program_->steps[stores_[index].step].place;
        return place.pc == 0 ? call : Origin{call.cycle, place.pc, StackId{place.stack}, call.processor};
    }
    [[nodiscard]] Lane stored_in(size_t index) const { return source_of(stores_[index]); }

    // The lanes of all steps are numbered through, and each step starts at a multiple of 32.
    [[nodiscard]] size_t lanes() const { return lanes_; }
    [[nodiscard]] size_t place_of(Lane lane) const { return extents_[lane.step].first_place + lane.lane; }

private:
    struct Extent {
        static constexpr size_t kNone = ~size_t{0};
        size_t first_place = 0;
        size_t first_source = kNone;  // Only a step that moves lanes has any.
        bool uniform = false;
    };

    [[nodiscard]] std::vector<Lane> needed_for(Lane result) const;

    std::shared_ptr<const sfpu::Program> program_;
    std::vector<Extent> extents_;
    std::vector<Lane> sources_;
    std::vector<Lane> stores_;  // The last to each element.
    size_t lanes_ = 0;
    // Scratch for a recipe. A sort needs thousands of primitives and operands for each element.
    mutable std::vector<uint32_t> numbers_;          // By place: one more than the primitive's number, or zero.
    mutable std::vector<uint32_t> operand_numbers_;  // By cell. Those of earlier recipes are left in it.
};

// The cell that a lane of a load, a store, a recall or a keep reaches.
Cell cell_of(const tensix::VectorOp& op, uint32_t core, const sfpu::Step& step, uint32_t lane);

class Recipes {
public:
    // Ranges that hold all that the operation writes. For an operation that has no recipes, all the core's registers.
    static std::array<Cell, 4> reach_of(const TileOpIssued& issued);
    static bool knows(const TileOpIssued& issued);

    // The cells that it writes, of which some may be empty. Where two overlap, the later counts.
    const std::vector<Cell>& results_of(const TileOpIssued& issued);

    // For the result of that index. Reusing `recipe` saves its allocations.
    void fill(const TileOpIssued& issued, size_t index, Recipe& recipe);

    const RoutineMap& map_of(const tensix::VectorOp& op);

private:
    std::vector<Cell> results_;
    std::map<const sfpu::Program*, RoutineMap> routines_;
};

}  // namespace tensim::explain
