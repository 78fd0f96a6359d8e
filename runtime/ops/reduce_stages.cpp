#include "runtime/ops/reduce_stages.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/ops/launch.hpp"

namespace tensim::ops {
namespace {

using args::Axis;

// ttnn cuts a tall sum into slices to fill its grid. This is the reference stack's, so our bits depend on no grid.
constexpr uint32_t kReferenceCores = Grid::kMaxWidth * Grid::kMaxHeight;
constexpr uint32_t kFewestRowMajorBandsToSlice = 16;
constexpr uint32_t kFewestTiledBandsToSlice = 20;
constexpr uint32_t kRowMajorChunk = 8;

uint64_t volume_of(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), uint64_t{1}, std::multiplies{});
}

class Recipe {
public:
    Recipe(Reduction reduction, const TensorSpec& input, const ReduceOptions& options)
        : reduction_(reduction), options_(options), shape_(input.shape), format_(input.format), layout_(input.layout) {}

    ReduceRecipe along(std::vector<uint32_t> dims) {
        // Between the stages of a partial sum over several dimensions, bfloat16 is carried as float32.
        const bool widened =
            sums() && format_ == DataFormat::Bfloat16 && dims.size() > 1 && dims.size() < shape_.size();
        const DataFormat result = format_;
        const DataFormat partial = widened ? DataFormat::Float32 : format_;
        float scalar = options_.scalar;
        if (reduction_ == Reduction::Mean) {
            const uint64_t count = volume_of(shape_) / volume_of(reduced_shape(shape_, dims, false));
            scalar /= static_cast<float>(count);
        }
        if (shape_.size() == 1) {
            shape_.insert(shape_.begin(), 1);
            dims = {1};
        }
        const auto height = static_cast<uint32_t>(shape_.size() - 2);
        if (reduction_ == Reduction::Sum && format_ == DataFormat::Bfloat16 && scalar == 1) {
            while (!dims.empty() && dims.front() < height) {
                const auto innermost = std::ranges::lower_bound(dims, height) - 1;
                add({.dim = *innermost,
                     .axis = Axis::Planes,
                     .result = dims.size() == 1 ? result : partial,
                     .scaler = 0});
                dims.erase(innermost);
            }
        }
        if (options_.as_ttnn && widened && layout_ == Layout::RowMajor && dims.front() < height) {
            refuse(
                "ttnn 0.81.1 gives zeros for some means and scaled sums over several dimensions of row-major bfloat16, "
                "so this cannot match it; tilize the input, or use tensim.ops");
        }
        if (dims == std::vector{height, height + 1}) {
            along_both(scalar, result);
            return {std::move(stages_), layout_};
        }
        for (size_t left = dims.size(); left-- > 0;) {
            const bool scales = sums() ? left + 1 == dims.size() : left == 0;
            along_one(dims[left], scales ? scalar : 1, left == 0 ? result : partial,
                      dims.size() == 1 && dims[0] >= height);
        }
        return {std::move(stages_), layout_};
    }

private:
    [[nodiscard]] bool sums() const { return reduction_ != Reduction::Max; }

    [[nodiscard]] Unit unit() const {
        return format_ == DataFormat::Int32 || (format_ == DataFormat::Float32 && !options_.fast) ? Unit::Sfpu
                                                                                                  : Unit::Fpu;
    }

    [[nodiscard]] ReduceStage scaled(ReduceStage stage, float scalar) const {
        (stage.unit == Unit::Fpu && sums() && stage.axis != Axis::All ? stage.scaler : stage.factor) = scalar;
        return stage;
    }

    void add(ReduceStage stage) {
        if (options_.as_ttnn && layout_ == Layout::RowMajor) {
            const bool narrows = stage.chunk != 0 && (stage.axis == Axis::Width || stage.unit == Unit::Fpu);
            stage.passage = narrows ? Passage::ThroughSrcA : Passage::AsTtnn;
        }
        layout_ = stage.chunk != 0 ? Layout::RowMajor : Layout::Tile;
        stage.shape = shape_;
        shape_[stage.dim] = 1;
        format_ = stage.result;
        stages_.push_back(std::move(stage));
    }

    void along_both(float scalar, DataFormat result) {
        const auto width = static_cast<uint32_t>(shape_.size() - 1);
        const Unit both = unit();
        if (both == Unit::Fpu && shape_[width] <= kSide && shape_[width - 1] <= kSide &&
            volume_of(shape_) == uint64_t{shape_[width]} * shape_[width - 1]) {
            add(scaled({.dim = width, .axis = Axis::All, .result = result}, scalar));
            return;
        }
        const bool widened = reduction_ == Reduction::Sum && result == DataFormat::Bfloat16;
        add({.dim = width, .axis = Axis::Width, .unit = both, .result = widened ? DataFormat::Float32 : result});
        add(scaled({.dim = width - 1, .axis = Axis::Height, .unit = both, .result = result}, scalar));
    }

    void along_one(uint32_t dim, float scalar, DataFormat result, bool heeds_layout) {
        const bool is_width = dim + 1 == shape_.size();
        const bool tiles_wanted = heeds_layout && options_.layout == Layout::Tile;
        const bool dense = options_.as_ttnn && layout_ == Layout::RowMajor && sums() && format_ != DataFormat::Int32 &&
                           !(is_width && tiles_wanted);
        ReduceStage stage{.dim = dim,
                          .axis = is_width ? Axis::Width : Axis::Height,
                          .unit = unit(),
                          .result = result,
                          .chunk = dense ? kRowMajorChunk : 0};
        const uint64_t planes = volume_of(shape_) / shape_[dim] / shape_.back();
        const uint32_t bands = tiles_in(shape_[dim]);
        if (!is_width && format_ != DataFormat::Int32 &&
            bands >= (dense ? kFewestRowMajorBandsToSlice : kFewestTiledBandsToSlice)) {
            stage.slices = static_cast<uint32_t>(
                std::clamp<uint64_t>(kReferenceCores / (planes * tiles_in(shape_.back())), 1, bands));
        }
        if (stage.slices == 1) {
            add(scaled(stage, scalar));
            return;
        }
        stage.result = sums() ? DataFormat::Float32 : format_;
        add(stage);
        const Unit combining = !dense && format_ == DataFormat::Float32 ? Unit::Sfpu : stage.unit;
        stages_.push_back(
            scaled({{static_cast<uint32_t>(planes), stage.slices, shape_.back()}, 1, Axis::Height, combining, result},
                   scalar));
        format_ = result;
    }

    Reduction reduction_;
    const ReduceOptions& options_;
    Shape shape_;
    DataFormat format_;
    Layout layout_;
    std::vector<ReduceStage> stages_;
};

}  // namespace

ReduceRecipe ttnn_recipe(Reduction reduction, const TensorSpec& input, std::vector<uint32_t> dims,
                         const ReduceOptions& options) {
    return Recipe(reduction, input, options).along(std::move(dims));
}

ReduceRecipe linear_recipe(Reduction reduction, const TensorSpec& input, float scalar, uint32_t slices) {
    const uint32_t length = input.shape.back();
    ReduceStage stage{.shape = {1, length}, .dim = 1, .axis = Axis::Height, .unit = Unit::Sfpu, .linear = true};
    ReduceRecipe recipe{.layout = Layout::RowMajor};
    if (slices > 1) {
        stage.result = is_integer(input.format) ? input.format : DataFormat::Float32;
        stage.slices = slices;
        recipe.stages.push_back(stage);
        stage.shape = {1, slices * kSide};
        stage.slices = 1;
    }
    stage.axis = Axis::All;
    stage.result = input.format;
    stage.factor = reduction == Reduction::Mean ? scalar / static_cast<float>(length) : scalar;
    recipe.stages.push_back(stage);
    return recipe;
}

}  // namespace tensim::ops
