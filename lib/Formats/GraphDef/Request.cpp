// The inputs and outputs that a user asks for, by options or in the file of --info. That has one
// tensor a line: `input, images:0, TF_FLOAT, [1, 28, 28, 3]`.

#include "Importer.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"

using namespace loco;
using namespace loco::graphdef;

static std::optional<Shape> parseDims(StringRef text) {
  if (!text.consume_front("[") || !text.contains(']'))
    return std::nullopt;
  text = text.split(']').first.trim();
  Shape dims;
  if (text.empty())
    return dims;
  for (StringRef word : llvm::split(text, ',')) {
    word = word.trim();
    int64_t &dim = dims.emplace_back(kUnknown);
    if (word != "?" && word != "-1" && (word.getAsInteger(10, dim) || dim < 0))
      return std::nullopt;
  }
  return dims;
}

static LogicalResult parseLine(MLIRContext *context, StringRef line, Request &request,
                               function_ref<InFlightDiagnostic()> emitError) {
  SmallVector<StringRef, 4> fields;
  line.split(fields, ',', 3);
  if (fields.size() != 4)
    return emitError() << "a line must read like 'input, images:0, TF_FLOAT, [1, 28, 28, 3]'";
  for (StringRef &field : fields)
    field = field.trim();
  const bool isInput = fields[0].equals_insensitive("input");
  if (!isInput && !fields[0].equals_insensitive("output"))
    return emitError() << "a line must start with input or output, not '" << fields[0] << "'";

  std::string typeName = fields[2].upper();
  proto::DataType dataType = proto::DT_INVALID;
  if (!typeName.starts_with("TF_") ||
      !proto::DataType_Parse(typeName.replace(0, 2, "DT"), &dataType) ||
      isa<UnknownType>(elementOf(context, dataType)))
    return emitError() << "'" << fields[2] << "' is no type such as TF_FLOAT or TF_INT32";
  const std::optional<Shape> dims = parseDims(fields[3]);
  if (!dims)
    return emitError() << "'" << fields[3] << "' is no shape such as [1, 28, 28, 3]";
  if (failed(checkLimits(*dims, emitError)))
    return failure();

  StringRef name = fields[1];
  name.consume_back(":0");
  if (isInput)
    request.inputs.push_back(
        {{name.str(), dims, elementOf(context, dataType)}, name.str(), nullptr, true});
  else
    request.outputs.push_back({name.str(), name.str()});
  return success();
}

static FailureOr<Request> readInfoFile(MLIRContext *context, StringRef path) {
  const FailureOr<MappedFile> file = readTextFile(context, path);
  if (failed(file))
    return failure();
  Request request;
  for (llvm::line_iterator line(**file); !line.is_at_end(); ++line) {
    const StringRef text = line->split('#').first.trim();
    if (!text.empty() && failed(parseLine(context, text, request, [&] {
          return emitFileError(context, path, line.line_number());
        })))
      return failure();
  }
  if (request.outputs.empty())
    return emitFileError(context, path) << "the file lists no output";
  return request;
}

FailureOr<Request> graphdef::requestOf(MLIRContext *context, const GraphOptions &options) {
  FailureOr<Request> request =
      options.infoFile.empty() ? Request() : readInfoFile(context, options.infoFile);
  if (failed(request))
    return failure();
  const Ports &ports = options.ports;
  for (const InputPort &port : ports.inputs)
    request->inputs.push_back({port, port.name});
  for (const std::string &name : ports.outputs)
    request->outputs.push_back({name, name});

  auto spelledShort = [](StringRef name) {
    return name.ends_with(":0") ? name.drop_back(2) : name;
  };
  for (const FixedPort &port : ports.fixed) {
    const auto listed = llvm::find_if(request->inputs, [&](const Request::Input &input) {
      return !input.fixed && spelledShort(input.tensor) == spelledShort(port.name);
    });
    (listed != request->inputs.end()
         ? *listed
         : request->inputs.emplace_back(Request::Input{{port.name}, port.name}))
        .fixed = &port;
  }
  request->addsPlaceholders = options.infoFile.empty() && ports.inputs.empty();
  return request;
}
