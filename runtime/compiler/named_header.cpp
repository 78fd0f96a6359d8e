#include "runtime/compiler/named_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/compiler/sources.hpp"
#include "runtime/program/arguments.hpp"

namespace tensim {
namespace {

using Kind = Binding::Kind;

constexpr size_t kNone = std::string_view::npos;

std::string metadata_of(const std::optional<TileFormat>& tile) {
    if (!tile) {
        return "{}";
    }
    return fmt::format("{{{},{},{},{},{}}}", facts_of(tile->format).device_code,
                       std::min(tile->shape.height, p150::kFaceSide), p150::kFaceSide,
                       divide_up(tile->shape.height, p150::kFaceSide), divide_up(tile->shape.width, p150::kFaceSide));
}

std::string arguments_of(const KernelSpec& kernel) {
    std::string text;
    const auto declare = [&text](std::string_view type, const std::string& name, size_t value) {
        text += fmt::format("constexpr ::experimental::{}<::uint32_t> {}{{{}}};\n", type, name, value);
    };
    for (const auto& [name, value] : kernel.named_compile_time_args) {
        declare("CtaVal", name, value);
    }
    for (size_t word = 0; const std::string& name : runtime_argument_names(kernel)) {
        declare("RtaArg", name, 4 * word++);
    }
    for (size_t word = 0; const auto& [name, value] : kernel.named_common_runtime_args) {
        declare("CrtaArg", name, 4 * word++);
    }
    return text.empty() ? text : fmt::format("namespace args {{\n{}}}\n", text);
}

// It counts the argument words as it goes, so the kinds must come in the order of their words.
class BindingWriter {
public:
    explicit BindingWriter(const BuildRequest& request)
        : request_(request),
          compile_time_word_(request.kernel->compile_time_args.size()),
          common_word_(request.kernel->named_common_runtime_args.size()) {}

    // With a null type, the namespace can also be searched by name.
    std::string declare(Kind kind, std::string_view null_type = {}) {
        std::string text;
        std::string search;
        for (const auto& [name, binding] : bindings_of(*request_.kernel, kind)) {
            text += declaration(name, binding);
            search += fmt::format("if constexpr (tensim_name == \"{0}\") return &{0}; else\n", name);
        }
        if (!null_type.empty()) {
            text += fmt::format(
                "template <::tensim::Name tensim_name> constexpr auto get_token_if_present() {{\n"
                "{}return static_cast<const {}*>(nullptr);\n}}\n",
                search, null_type);
        }
        return text.empty() ? text : fmt::format("namespace {} {{\n{}}}\n", namespace_of(kind), text);
    }

    [[nodiscard]] size_t common_words() const { return common_word_; }

private:
    std::string declaration(const std::string& name, const Binding& binding) {
        switch (binding.kind) {
            case Kind::DataflowBuffer:
                return fmt::format("constexpr ::DFBBindingToken<STRIDED, STRIDED> {}{{{}, {}}};\n", name, binding.value,
                                   metadata_of(request_.formats->at(binding.value)));
            case Kind::Semaphore:
                return fmt::format("constexpr ::SemaphoreBindingToken {}{{{}, {{}}}};\n", name, binding.value);
            case Kind::Tensor:
                return fmt::format(
                    "using {0}_t = ::tensor_accessor::TensorBindingToken<{1}, {2}>;\nconstexpr {0}_t {0}{{{3}}};\n",
                    name, std::exchange(compile_time_word_, compile_time_word_ + binding.accessor.size()),
                    4 * common_word_++, metadata_of(binding.tile));
            case Kind::TensorList:
                return fmt::format("constexpr auto {} = ::std::make_tuple({});\n", name,
                                   fmt::join(binding.members, ", "));
            case Kind::Scratchpad: break;
        }
        return fmt::format("constexpr ::ScratchpadBindingToken {}{{{}, {}, {}}};\n", name, common_word_++,
                           binding.value, metadata_of(binding.tile));
    }

    const BuildRequest& request_;
    size_t compile_time_word_;
    size_t common_word_;
};

std::string without_comments(std::string_view source) {
    std::string text;
    for (size_t at = 0; at < source.size();) {
        const std::string_view start = source.substr(at, 2);
        if (start == "//" || start == "/*") {
            const std::string_view close = start == "//" ? "\n" : "*/";
            at = std::min(source.find(close, at + 2), source.size()) + close.size();
            text += ' ';
        } else {
            text += source[at++];
        }
    }
    return text;
}

// The last word of each parameter, put into `form`.
std::string parameters_as(std::string_view list, std::string_view form) {
    std::vector<std::string> parts;
    for (const std::string_view parameter : split(list, ",")) {
        if (const std::vector<std::string_view> words = split(parameter, " \t\r\n"); words.size() > 1) {
            parts.push_back(fmt::format(fmt::runtime(form), words.back()));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

// A function marked TT_KERNEL has the compile-time arguments as template parameters, and the others as parameters.
std::string entry_point(const KernelSpec& kernel) {
    const std::string source = without_comments(read_file(kernel.source, kMaxSourceBytes));
    const size_t mark = find_word(source, "TT_KERNEL");
    const size_t open = source.find('(', mark);
    const size_t close = source.find(')', open);
    if (close == kNone) {
        return {};
    }
    const std::string_view text = source;
    const std::string_view name = split(text.substr(mark, open - mark), " \t\r\n").back();
    const std::string_view runtime = text.substr(open + 1, close - open - 1);
    const size_t last = text.substr(0, mark).find_last_not_of(" \t\r\n");
    const size_t first = text.rfind('<', mark);
    std::string head;
    std::string constants;
    if (first != kNone && text[last] == '>' && text.substr(first, last - first).find("uint32_t") != kNone) {
        const std::string_view list = text.substr(first + 1, last - first - 1);
        head = fmt::format("template <{}> ", parameters_as(list, "uint32_t {}"));
        constants = fmt::format("<{}>", parameters_as(list, "get_arg(args::{})"));
    }
    return fmt::format("{0}TT_KERNEL void {1}({2});\nvoid kernel_main() {{ {1}{3}({4}); }}\n", head, name,
                       parameters_as(runtime, "uint32_t {}"), constants, parameters_as(runtime, "get_arg(args::{})"));
}

}  // namespace

std::string named_header(const BuildRequest& request) {
    const KernelSpec& kernel = *request.kernel;
    if (!is_metal2(kernel)) {
        return {};
    }
    BindingWriter writer(request);
    std::string bindings = writer.declare(Kind::DataflowBuffer, "::DFBBindingToken<>");
    bindings += writer.declare(Kind::Semaphore);
    bindings += writer.declare(Kind::Tensor, "::tensor_accessor::NullTensorBindingToken");
    bindings += writer.declare(Kind::TensorList);
    bindings += writer.declare(Kind::Scratchpad, "::ScratchpadBindingToken");
    return fmt::format(
        "#define TENSIM_FIRST_VARARG {}\n#define TENSIM_FIRST_COMMON_VARARG {}\n#define TENSIM_COMPILE_TIME_VARARGS "
        "{}\n"
        "#include <tensim/named.h>\n{}{}{}",
        runtime_argument_names(kernel).size(), writer.common_words(), kernel.compile_time_args.size(), bindings,
        arguments_of(kernel), entry_point(kernel));
}

}  // namespace tensim
