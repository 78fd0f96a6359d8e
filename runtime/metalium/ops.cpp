#include "tensim/ops.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/metalium/chip.hpp"
#include "runtime/ops/launch.hpp"
#include "runtime/ops/operations.hpp"

namespace tensim::metalium::ops {

namespace library = tensim::ops;

struct Tensor::State {
    std::shared_ptr<Chip> chip;
    Description description;
    library::Held held;
    std::string plan{};
    uint64_t cycles = 0;
};

namespace {

// The public enumerations have the order of the library's.
template <typename To, typename From>
std::optional<To> cast(std::optional<From> value) {
    return value ? std::optional(static_cast<To>(*value)) : std::nullopt;
}

MemoryKind kind_of(std::string_view call, metal::BufferType type) {
    if (type != metal::BufferType::DRAM && type != metal::BufferType::L1) {
        unsupported(call, "a tensor that is in neither DRAM nor L1");
    }
    return type == metal::BufferType::DRAM ? MemoryKind::Dram : MemoryKind::L1;
}

TensorSpec spec_of(const Description& description) {
    return {description.shape, format_of("Tensor", description.format), static_cast<tensim::Layout>(description.layout),
            kind_of("Tensor", description.memory)};
}

Tensor::State owning(const std::shared_ptr<Chip>& chip, const tensim::Tensor& tensor) {
    const TensorSpec& spec = tensor.paging.spec();
    const auto release = [chip](const tensim::Tensor* held) {
        chip->release(*std::unique_ptr<const tensim::Tensor>(held));
    };
    return {
        chip,
        {spec.shape, static_cast<tt::DataFormat>(facts_of(spec.format).device_code), static_cast<Layout>(spec.layout),
         spec.memory == MemoryKind::Dram ? metal::BufferType::DRAM : metal::BufferType::L1},
        {new tensim::Tensor(tensor), release}};
}

void require_elements(const Paging& paging, size_t bytes_each, size_t count) {
    if (bytes_each != host_element_bytes(paging.spec().format) || count != paging.elements()) {
        throw BadInput("", fmt::format("the tensor has {} elements of {} bytes, and the vector {} of {}",
                                       paging.elements(), host_element_bytes(paging.spec().format), count, bytes_each));
    }
}

class Call {
public:
    Call(std::string_view name, const Choices& choices, std::shared_ptr<Chip> chip = nullptr)
        : name_(name), choices_(choices), chip_(std::move(chip)) {}

    library::Held take(const Tensor& tensor) {
        if (chip_ && chip_ != tensor.state().chip) {
            refuse(name_, "the tensors are on different devices");
        }
        chip_ = tensor.state().chip;
        return tensor.state().held;
    }

    library::Operand take(const Operand& operand) {
        const Tensor* tensor = std::get_if<Tensor>(&operand);
        return tensor != nullptr ? library::Operand(take(*tensor)) : std::get<double>(operand);
    }

    [[nodiscard]] std::optional<library::Memory> memory() const {
        return choices_.memory ? std::optional(library::Memory{kind_of(name_, *choices_.memory)}) : std::nullopt;
    }

    [[nodiscard]] Tensor run(const std::function<library::Held(library::Context&)>& operation) const {
        if (!chip_) {
            refuse(name_, "at least one operand must be a tensor");
        }
        return chip_->use(name_, [&](Device& device) {
            chip_->refuse_in_trace(name_);
            const uint64_t before = chip_->total_cycles();
            library::Context context(device, chip_->compiler(),
                                     [&](const Program& program) { chip_->launch(name_, program); },
                                     {cast<library::Form>(choices_.form), cast<library::Split>(choices_.split),
                                      choices_.block, choices_.cores, choices_.tune});
            Tensor::State state = owning(chip_, context.keep(operation(context)));
            state.plan = library::describe(context.steps());
            state.cycles = chip_->total_cycles() - before;
            return Tensor(std::make_shared<const Tensor::State>(std::move(state)));
        });
    }

private:
    std::string_view name_;
    const Choices& choices_;
    std::shared_ptr<Chip> chip_;
};

Tensor reduce(library::Reduction reduction, const Tensor& tensor, const Along& along, const Choices& choices) {
    Call call(library::kReductionNames[static_cast<size_t>(reduction)], choices);
    return call.run([&, input = call.take(tensor)](library::Context& context) {
        return library::reduce(context, reduction, input,
                               {.dims = along.dims,
                                .keepdim = along.keepdim,
                                .layout = cast<tensim::Layout>(along.layout),
                                .memory = call.memory()});
    });
}

Tensor combine(library::Arithmetic arithmetic, const Operand& a, const Operand& b, std::optional<Unit> unit,
               const Choices& choices) {
    Call call(library::kArithmeticNames[static_cast<size_t>(arithmetic)], choices);
    return call.run([&, left = call.take(a), right = call.take(b)](library::Context& context) {
        return library::elementwise(context, arithmetic,
                                    cast<library::Unit>(unit).value_or(library::ttnn_unit(arithmetic, left, right)),
                                    left, right, {.memory = call.memory()});
    });
}

}  // namespace

Tensor::Tensor(metal::IDevice& device, const Description& description, const void* elements, size_t bytes_each,
               size_t count) {
    device.chip()->use("Tensor", [&](Device& chip) {
        device.chip()->refuse_in_trace("Tensor");
        require_elements({spec_of(description), chip.grid()}, bytes_each, count);
        state_ = std::make_shared<const State>(owning(device.chip(), chip.allocate(spec_of(description))));
        chip.write(*state_->held, [&](const Band& band) {
            std::copy_n(static_cast<const uint8_t*>(elements) + band.first_element * bytes_each, band.bytes.size(),
                        band.bytes.begin());
        });
    });
}

Tensor::Tensor(const metal::Buffer& buffer, const Shape& shape, tt::DataFormat format, Layout layout) {
    const std::shared_ptr<Chip> chip = buffer.device()->chip();
    const Description description{shape, format, layout, buffer.buffer_type()};
    chip->use("Tensor", [&](Device& device) {
        const Paging paging(spec_of(description), device.grid());
        const auto is_the_buffer = [&](const auto& entry) {
            const tensim::Tensor& held = entry.second.tensor;
            return entry.second.live && held.address == buffer.address() &&
                   held.paging.spec().memory == paging.spec().memory;
        };
        const auto found = std::ranges::find_if(device.allocations(), is_the_buffer);
        if (found == device.allocations().end() || buffer.buffer_layout() != metal::TensorMemoryLayout::INTERLEAVED ||
            buffer.page_size() != paging.page_bytes() || buffer.num_pages() != paging.pages()) {
            throw BadInput("", fmt::format("it needs an interleaved buffer of {} pages of {} bytes", paging.pages(),
                                           paging.page_bytes()));
        }
        state_ = std::make_shared<const State>(
            State{chip, description, library::borrow({paging, buffer.address(), found->first})});
    });
}

void Tensor::read(void* elements, size_t bytes_each) const {
    state_->chip->use("Tensor::to_vector", [&](Device& device) {
        require_elements(state_->held->paging, bytes_each, size());
        device.read(*state_->held, [&](const Band& band) {
            std::ranges::copy(band.bytes, static_cast<uint8_t*>(elements) + band.first_element * bytes_each);
        });
    });
}

const Description& Tensor::description() const { return state_->description; }
size_t Tensor::size() const { return state_->held->paging.elements(); }
uint32_t Tensor::address() const { return state_->held->address; }
std::vector<uint32_t> Tensor::accessor_words() const { return state_->held->paging.accessor_words(); }
const std::string& Tensor::plan() const { return state_->plan; }
uint64_t Tensor::cycles() const { return state_->cycles; }

Tensor tilize(const Tensor& rows, const Window& window, const Choices& choices) {
    Call call("tilize", choices);
    return call.run([&, input = call.take(rows)](library::Context& context) {
        library::TilizeOptions options;
        options.start = window.start;
        options.shape = window.shape;
        options.layout.memory = call.memory();
        options.pad_bits = library::element_bits(library::format_of(input), window.pad_value);
        return library::tilize(context, input, options);
    });
}

Tensor untilize(const Tensor& tiles, const Choices& choices) {
    Call call("untilize", choices);
    return call.run([&, input = call.take(tiles)](library::Context& context) {
        return library::untilize(context, input, {call.memory()});
    });
}

Tensor fill(metal::IDevice& device, const Shape& shape, double value, tt::DataFormat format,
            std::optional<Layout> layout, const Choices& choices) {
    const Call call("fill", choices, device.chip());
    return call.run([&](library::Context& context) {
        const DataFormat of = format_of("fill", format);
        return library::fill(context, shape, library::element_bits(of, value),
                             {of, cast<tensim::Layout>(layout), call.memory().value_or(library::Memory{})});
    });
}

Tensor sum(const Tensor& tensor, const Along& along, const Choices& choices) {
    return reduce(library::Reduction::Sum, tensor, along, choices);
}

Tensor mean(const Tensor& tensor, const Along& along, const Choices& choices) {
    return reduce(library::Reduction::Mean, tensor, along, choices);
}

Tensor max(const Tensor& tensor, const Along& along, const Choices& choices) {
    return reduce(library::Reduction::Max, tensor, along, choices);
}

Tensor add(const Operand& a, const Operand& b, std::optional<Unit> unit, const Choices& choices) {
    return combine(library::Arithmetic::Add, a, b, unit, choices);
}

Tensor subtract(const Operand& a, const Operand& b, std::optional<Unit> unit, const Choices& choices) {
    return combine(library::Arithmetic::Subtract, a, b, unit, choices);
}

Tensor multiply(const Operand& a, const Operand& b, std::optional<Unit> unit, const Choices& choices) {
    return combine(library::Arithmetic::Multiply, a, b, unit, choices);
}

Tensor scaled_sum(const Operand& g0, const Operand& g1, const Operand& g2, const Operand& scale,
                  std::array<Unit, 3> units, const Choices& choices) {
    Call call("scaled_sum", choices);
    const std::array operands{call.take(g0), call.take(g1), call.take(g2), call.take(scale)};
    std::array<library::Unit, 3> steps{};
    std::ranges::transform(units, steps.begin(), [](Unit unit) { return static_cast<library::Unit>(unit); });
    return call.run([&](library::Context& context) {
        return library::scaled_sum(context, operands, steps, {.memory = call.memory()});
    });
}

Tensor matmul(const Tensor& a, const Tensor& b, const Precision& precision, const Choices& choices) {
    Call call("matmul", choices);
    return call.run([&, left = call.take(a), right = call.take(b)](library::Context& context) {
        return library::matmul(context, left, right,
                               {static_cast<tensim::MathFidelity>(precision.math_fidelity), precision.fp32_dest_acc_en,
                                std::nullopt, call.memory()});
    });
}

}  // namespace tensim::metalium::ops
