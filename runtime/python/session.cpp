#include "runtime/python/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/debug/session.hpp"
#include "runtime/device/print_cores.hpp"
#include "runtime/explain/story.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/profile/device_log.hpp"
#include "runtime/report/json_report.hpp"
#include "runtime/report/text_report.hpp"

namespace tensim::python {
namespace {

void require_size(std::span<const uint8_t> array, uint64_t bytes) {
    if (array.size() != bytes) {
        throw BadInput("", fmt::format("the array has {} bytes, and the tensor has {}", array.size(), bytes));
    }
}

uint64_t stored_bytes(const Paging& paging) { return uint64_t{paging.pages()} * paging.page_bytes(); }

template <typename Convert>
Reply convert_pages(const Request& request, std::span<uint8_t> elements, std::span<uint8_t> pages, Convert convert) {
    const Paging paging(parse_tensor(request.json.at("tensor")).spec, Grid{});
    require_size(elements, host_bytes_of(paging));
    require_size(pages, stored_bytes(paging));
    const Band whole{paging.spec().format, 0, elements};
    for (uint32_t page = 0; page < paging.pages(); ++page) {
        convert(paging, page, whole, pages.subspan(size_t{page} * paging.page_bytes(), paging.page_bytes()));
    }
    return Reply::object();
}

std::span<uint8_t> part_for(const Band& band, std::span<uint8_t> elements) {
    return elements.subspan(band.first_element * host_element_bytes(band.format), band.bytes.size());
}

bool flag_at(const JsonValue& object, const std::string& key, bool otherwise = false) {
    const std::optional<JsonValue> value = object.find(key);
    return value ? value->boolean() : otherwise;
}

std::vector<std::string> strings_at(const JsonValue& object, const std::string& key) {
    std::vector<std::string> strings;
    std::ranges::transform(object.items_at(key), std::back_inserter(strings), &JsonValue::string);
    return strings;
}

}  // namespace

CaseOptions options_of(const JsonValue& request) {
    const JsonValue given = request.at("options");
    CaseOptions options{.grid = grid_from_environment()};
    if (const std::optional<JsonValue> grid = given.find("grid")) {
        const std::vector<uint32_t> size = grid->numbers(2, "(width, height)");
        options.grid = {size[0], size[1]};
        if (!options.grid.valid()) {
            grid->fail(fmt::format("a grid is from 1 x 1 to {} x {}", Grid::kMaxWidth, Grid::kMaxHeight));
        }
    }
    if (const std::optional<JsonValue> limit = given.find("max_cycles")) {
        options.run.cycle_limit = Cycles{limit->wide_number()};
        if (options.run.cycle_limit == Cycles{}) {
            limit->fail("expected a number above 0");
        }
    }
    if (const std::optional<JsonValue> seed = given.find("seed")) {
        options.run.seed = seed->wide_number();
    }
    options.run.treatments = {.suppress = strings_at(given, "suppress"), .error = strings_at(given, "error")};
    options.run.treatments.check();
    options.run.strict = flag_at(given, "strict");
    options.run.checks = flag_at(given, "checks", true);
    options.run.count_rounding = flag_at(given, "rounding_summary");
    options.run.stop_at_non_finite = flag_at(given, "stop_on_nonfinite");
    options.run.timing_only = flag_at(given, "timing_only");
    if (const std::optional<JsonValue> threads = given.find("threads")) {
        options.run.threads = threads->number();
        if (options.run.threads == 0) {
            threads->fail("expected a number above 0");
        }
    }
    flag_at(given, "explainable");
    return options;
}

Reply report_of(const CaseResult& result) {
    Reply report = Reply::parse(json_report({&result, 1})).at("cases").at(0);
    for (const char* key : {"path", "status", "mismatches"}) {
        report.erase(key);
    }
    for (size_t i = 0; i < result.diagnostics.size(); ++i) {
        std::string text = render(result.diagnostics[i]);
        text.pop_back();
        report["diagnostics"][i]["text"] = text;
    }
    return report;
}

Reply tilize(const Request& request) { return convert_pages(request, request.source, request.target, encode_page); }

Reply untilize(const Request& request) {
    return convert_pages(request, request.target, request.source,
                         [](const Paging& paging, uint32_t page, const Band& band, std::span<const uint8_t> stored) {
                             decode_page(paging, page, stored, band);
                         });
}

Session::Session(const JsonValue& request)
    : compiler_({.cancel = &cancel_}),
      device_(compiler_, options_of(request).grid,
              {request.at("l1_small_size").number(), request.at("worker_l1_size").number()}) {}

Reply Session::facts() const {
    const Grid& grid = device_.grid();
    Reply coords = Reply::array();
    for (uint32_t x = 0; x < grid.width; ++x) {
        for (uint32_t y = 0; y < grid.height; ++y) {
            coords.push_back({noc_coord_of({x, y}).x, noc_coord_of({x, y}).y});
        }
    }
    return {{"grid", {grid.width, grid.height}}, {"dram_banks", p150::kDramBanks}, {"noc_coords", coords}};
}

Reply Session::allocate(const Request& request) {
    const TensorRequest wanted = parse_tensor(request.json.at("tensor"));
    return facts_about(device_.allocate(wanted.spec, wanted.options));
}

Reply Session::facts_about(const Tensor& tensor) const {
    const Paging& paging = tensor.paging;
    return {{"id", tensor.id},
            {"name", device_.allocations().at(tensor.id).name},
            {"address", tensor.address},
            {"accessor", paging.accessor_words()},
            {"pages", paging.pages()},
            {"page_bytes", paging.page_bytes()},
            {"page_stride", paging.page_stride()},
            {"bank_bytes", paging.bytes_per_bank()}};
}

const Tensor& Session::tensor_of(const Request& request) const { return tensor_at(request.json.at("tensor"), device_); }

const Tensor& tensor_at(const JsonValue& id, const Device& device) {
    const auto found = device.allocations().find(id.wide_number());
    if (found == device.allocations().end()) {
        throw BadInput("", "the tensor was deallocated");
    }
    return found->second.tensor;
}

Reply Session::free(const Request& request) {
    device_.deallocate(Tensor(tensor_of(request)));
    return Reply::object();
}

Reply Session::write(const Request& request) {
    const Tensor& tensor = tensor_of(request);
    if (tensor.paging.spec().layout == Layout::Tile) {
        require_size(request.source, stored_bytes(tensor.paging));
        device_.write_stored(tensor, 0, request.source);
    } else {
        require_size(request.source, host_bytes_of(tensor.paging));
        device_.write(tensor,
                      [&](const Band& band) { std::ranges::copy(part_for(band, request.source), band.bytes.begin()); });
    }
    return Reply::object();
}

Reply Session::read(const Request& request) {
    const Tensor& tensor = tensor_of(request);
    if (tensor.paging.spec().layout == Layout::Tile) {
        require_size(request.target, stored_bytes(tensor.paging));
        device_.read_stored(tensor, 0, request.target);
    } else {
        require_size(request.target, host_bytes_of(tensor.paging));
        device_.read(tensor,
                     [&](const Band& band) { std::ranges::copy(band.bytes, part_for(band, request.target).begin()); });
    }
    return Reply::object();
}

Reply Session::run(const Request& request) {
    cancel_ = false;
    return launch(parse_program(request.json.at("program"), device_), request);
}

Reply Session::launch(const Program& program, const Request& request) {
    RunOptions options = options_of(request.json).run;
    options.cancel = &cancel_;
    std::string printed;
    options.printing = printing_from_environment();
    if (options.printing) {  // Through Python's own stream, which pytest and notebooks replace.
        options.printing->show = [&](std::string_view line) { printed += printable(line) + "\n"; };
    }
    if (const std::optional<JsonValue> folder = request.json.find("capture")) {
        options.capture = folder->string();
    }
    options.record.markers = device_log_is_on();
    const size_t built_before = compiler_.builds();
    const RunResult result = debug::run_or_debug(device_, program, options);
    if (result.recording) {
        add_to_device_log(*result.recording);
    }

    CaseResult as_case{.cycles = result.cycles, .diagnostics = result.diagnostics, .zones = result.zones};
    as_case.bottleneck = result.bottleneck;
    as_case.timing_only = options.timing_only;
    if (options.count_rounding) {
        as_case.rounding = result.rounding;
    }
    Reply reply = report_of(as_case);
    reply["printed"] = printed;
    reply["kernels_built"] = compiler_.builds() - built_before;
    if (result.captured) {
        reply["launch_file"] = result.captured->string();
    }
    return reply;
}

Reply Session::explain(const Request& request) {
    const JsonValue& json = request.json;
    cancel_ = false;
    CaseOptions options = options_of(json);
    options.grid = device_.grid();
    options.run.cancel = &cancel_;
    explain::Question question{json.at("case").string(), json.at("tensor").string(), strings_at(json, "index"),
                               json.at("depth").number()};
    if (question.depth == 0) {
        json.at("depth").fail("expected a number above 0");
    }
    const explain::Answer answer = explain_case(question, compiler_, options);
    if (answer.trace.empty()) {
        return report_of(answer.run);
    }
    return {{"story", tell(answer, {flag_at(json, "unfold"), flag_at(json, "primitives")})}};
}

}  // namespace tensim::python
