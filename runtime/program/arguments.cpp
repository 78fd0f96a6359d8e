#include "runtime/program/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

using Kind = Binding::Kind;

// The names of one C++ namespace.
class Names {
public:
    void add(const std::string& key, const std::string& name) {
        if (!is_identifier(name)) {
            throw BadInput(key, fmt::format("{} is not a name that C++ allows", in_quotes(name)));
        }
        if (const auto [entry, is_new] = keys_.emplace(name, key); !is_new) {
            throw BadInput(key, fmt::format("{} is already in {}", in_quotes(name), entry->second));
        }
    }

private:
    std::map<std::string, std::string> keys_;
};

void check_every_core(const KernelSpec& kernel, const std::vector<CoreCoord>& cores) {
    const std::vector<std::string> names = runtime_argument_names(kernel);
    for (const CoreCoord core : cores) {
        const auto args = std::find_if(kernel.runtime_args.begin(), kernel.runtime_args.end(),
                                       [&](const CoreArgs& one) { return one.core == core; });
        std::map<std::string, uint32_t> given;
        if (args != kernel.runtime_args.end()) {
            given.insert(args->named.begin(), args->named.end());
        }
        for (const std::string& name : names) {
            if (!given.contains(name)) {
                throw BadInput("named_runtime_args", fmt::format("core {} has no value for {}, which another core has",
                                                                 to_string(core), in_quotes(name)));
            }
        }
    }
}

void check_bindings(const KernelSpec& kernel) {
    std::map<std::string_view, Names> spaces;
    const Named<Binding> tensors = bindings_of(kernel, Kind::Tensor);
    for (const auto& [name, binding] : kernel.bindings) {
        const std::string key = fmt::format("bindings.{}", namespace_of(binding.kind));
        spaces[namespace_of(binding.kind)].add(key, name);
        for (const std::string& member : binding.members) {
            if (std::none_of(tensors.begin(), tensors.end(),
                             [&](const auto& tensor) { return tensor.first == member; })) {
                throw BadInput(
                    fmt::format("{}.{}", key, name),
                    fmt::format("{} is not the name of one of this kernel's tensor bindings", in_quotes(member)));
            }
        }
    }
}

}  // namespace

bool is_metal2(const KernelSpec& kernel) {
    return kernel.metal2 || !kernel.bindings.empty() || !kernel.named_common_runtime_args.empty() ||
           std::any_of(kernel.runtime_args.begin(), kernel.runtime_args.end(),
                       [](const CoreArgs& args) { return !args.named.empty(); });
}

void check_names(const KernelSpec& kernel, const std::vector<CoreCoord>& cores) {
    if (!is_metal2(kernel)) {
        return;
    }
    Names arguments;
    for (const auto& [name, value] : kernel.named_compile_time_args) {
        arguments.add("named_compile_time_args", name);
    }
    for (const auto& [name, value] : kernel.named_common_runtime_args) {
        arguments.add("named_common_runtime_args", name);
    }
    for (const std::string& name : runtime_argument_names(kernel)) {
        arguments.add("named_runtime_args", name);
    }
    check_every_core(kernel, cores);
    check_bindings(kernel);
}

std::vector<std::string> runtime_argument_names(const KernelSpec& kernel) {
    std::set<std::string> names;
    for (const CoreArgs& args : kernel.runtime_args) {
        for (const auto& [name, value] : args.named) {
            names.insert(name);
        }
    }
    return {names.begin(), names.end()};
}

Named<Binding> bindings_of(const KernelSpec& kernel, Kind kind) {
    Named<Binding> found;
    std::copy_if(kernel.bindings.begin(), kernel.bindings.end(), std::back_inserter(found),
                 [kind](const auto& binding) { return binding.second.kind == kind; });
    return found;
}

Words compile_time_words(const KernelSpec& kernel) {
    Words words = kernel.compile_time_args;
    for (const auto& [name, tensor] : bindings_of(kernel, Kind::Tensor)) {
        words.insert(words.end(), tensor.accessor.begin(), tensor.accessor.end());
    }
    return words;
}

Words common_words(const KernelSpec& kernel, const Words& scratchpad_addresses) {
    Words words;
    for (const auto& [name, value] : kernel.named_common_runtime_args) {
        words.push_back(value);
    }
    for (const auto& [name, tensor] : bindings_of(kernel, Kind::Tensor)) {
        words.push_back(tensor.value);
    }
    words.insert(words.end(), scratchpad_addresses.begin(), scratchpad_addresses.end());
    words.insert(words.end(), kernel.common_runtime_args.begin(), kernel.common_runtime_args.end());
    return words;
}

// Every core has the same names, so their alphabetical order is one layout for all.
Words core_words(const CoreArgs& args) {
    Words words;
    for (const auto& [name, value] : std::map<std::string, uint32_t>(args.named.begin(), args.named.end())) {
        words.push_back(value);
    }
    words.insert(words.end(), args.words.begin(), args.words.end());
    return words;
}

}  // namespace tensim
