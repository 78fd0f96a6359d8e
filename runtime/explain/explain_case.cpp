#include "runtime/explain/explain_case.hpp"

#include <fmt/format.h>

#include "runtime/base/text.hpp"
#include "runtime/device/locate.hpp"
#include "runtime/explain/tensor_places.hpp"
#include "runtime/tensor/npy.hpp"
#include "sim/explain/capture.hpp"
#include "sim/explain/slicer.hpp"

namespace tensim::explain {
namespace {

Number number_in(Memories& memories, const Element& element) {
    const Cell exponent{element.cell.space, element.cell.unit, uint64_t{element.exponent_at} * 8, 8};
    return stored_number(element.encoding, bits_in(memories, element.cell),
                         is_block(element.encoding) ? static_cast<uint8_t>(bits_in(memories, exponent)) : 0);
}

Number read_expected(const std::filesystem::path& file, const Paging& paging, uint64_t element) {
    NpyReader reader(file, paging);
    uint32_t bits = 0;
    for_each_band(paging, [&](const Band& band, uint32_t /*first_page*/, uint32_t /*end_page*/) {
        reader.read(band);
        bits = element - band.first_element < band.elements() ? band.bits_at(element - band.first_element) : bits;
    });
    const Encoding encoding = encoding_of(paging.spec().format);
    return stored_number(is_block(encoding) ? Encoding::Float32 : encoding, bits);
}

class Tracer : public RunWatcher {
public:
    Tracer(const Question& question, Compiler& compiler, CaseOptions options)
        : question_(question), compiler_(compiler), options_(std::move(options)) {
        options_.run.watcher = this;
        // An explanation can end in memory that was never written, so that is no reason to stop.
        if (options_.run.treatments.of("uninit-data") == Treatment::Default) {
            options_.run.treatments.suppress.emplace_back("uninit-data");
        }
        options_.on_parsed = [this](const LaunchFile& file) { find_element(file); };
    }

    Answer trace() {
        std::optional<Slicer> slicer;
        for (uint64_t end = UINT64_MAX; end != 0 && (!slicer || slicer->wants_more());) {
            Journal journal(end);
            if (!run(journal)) {
                return std::move(answer_);
            }
            if (!slicer) {
                slicer.emplace(home_.cell, programs_, question_.depth);
            }
            slicer->read(journal);
            end = journal.first();
        }
        if (slicer) {
            trace_ = slicer->take();
        }
        Capture capture(trace_);
        if (run(capture)) {
            capture.finish(element_bits_);
            answer_.trace = std::move(trace_);
            const LaunchTensor& tensor = answer_.tensors[answer_.tensor];
            if (tensor.expect) {
                answer_.expected = read_expected(*tensor.expect, tensor.tensor.paging, answer_.element);
            }
        }
        return std::move(answer_);
    }

private:
    // Returns whether every program ran to its end.
    bool run(Pass& pass) {
        pass_ = &pass;
        finished_ = 0;
        answer_.cbs.clear();
        answer_.run = run_case(question_.path, compiler_, options_);
        return programs_ != 0 && finished_ == programs_ && answer_.run.status != CaseStatus::Invalid;
    }

    void find_element(const LaunchFile& file) {
        std::vector<std::string_view> names;
        names.reserve(file.tensors.size());
        for (const LaunchTensor& tensor : file.tensors) {
            names.push_back(tensor.name);
        }
        answer_.tensor = static_cast<size_t>(std::ranges::find(names, question_.tensor) - names.begin());
        if (answer_.tensor == names.size()) {
            throw BadInput("TENSOR", fmt::format("the case has no tensor {}{}", in_quotes(question_.tensor),
                                                 names.empty() ? "" : "; " + suggest(question_.tensor, names)));
        }
        if (file.programs.empty()) {
            throw BadInput("programs", "there is none, so there is nothing to explain");
        }
        answer_.tensors = file.tensors;
        answer_.element = element_at(file.tensors[answer_.tensor], question_.index);
        home_ = home_of(file.tensors[answer_.tensor].tensor, answer_.element);
        programs_ = static_cast<uint32_t>(file.programs.size());
    }

    void read_inputs(Memories& memories) {
        TensorPlaces places(answer_.tensors);
        for (ValueId id = 0; id < trace_.size(); ++id) {
            const auto place = trace_[id].kind == Value::Kind::Initial ? places.find(trace_[id].cell) : std::nullopt;
            if (place && place->element) {
                answer_.inputs[id] = number_in(memories, home_of(place->tensor->tensor, *place->element));
            }
        }
    }

    void begin(Machine& machine, Memories& memories, const ProgramLaunch& launch) override {
        answer_.grid = memories.grid;
        if (finished_ == 0) {
            read_inputs(memories);
        }
        answer_.cbs.emplace_back();
        for (const CoreLaunch& core : launch.cores) {
            answer_.cbs.back().push_back(core.cbs);
        }
        machine.observers().add(*pass_);
        pass_->begin_program(memories);
    }

    void end(Machine& machine, Memories& memories, Locator& locator) override {
        for (const Value& value : trace_) {
            if (value.program == finished_ && value.origin.pc != 0 && !answer_.lines.contains(Answer::site_of(value))) {
                answer_.lines[Answer::site_of(value)] = locator.lines_of(value.origin);
            }
        }
        answer_.number = number_in(memories, home_);
        element_bits_ = bits_in(memories, home_.cell);
        finished_ += machine.findings().has_error() ? 0U : 1U;
    }

    const Question& question_;
    Compiler& compiler_;
    CaseOptions options_;
    Answer answer_{};
    Trace trace_;
    Element home_;
    uint32_t element_bits_ = 0;
    uint32_t programs_ = 0;
    uint32_t finished_ = 0;
    Pass* pass_ = nullptr;
};

}  // namespace

Answer explain_case(const Question& question, Compiler& compiler, CaseOptions options) {
    return Tracer(question, compiler, std::move(options)).trace();
}

}  // namespace tensim::explain
