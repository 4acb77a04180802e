#include "core/formats/mlir/text/term_reader.h"

namespace hlocheck::stablehlo {

LocationId TermReader::ReadLocation() {
  in_.Expect("loc");
  in_.Expect('(');
  const LocationId location = ReadInnerLocation();
  in_.Expect(')');
  return location;
}

// `"name"`, `"name"(inner)` or `"file":line:column to line:column`
LocationId TermReader::ReadQuotedLocation() {
  const Quoted quoted = in_.ExpectString();
  SourceLocation location{SourceLocation::kName, quoted.has_escapes, 0, quoted.text};
  if (in_.Eat(':')) {
    location.kind = SourceLocation::kFile;
    location.line = static_cast<uint32_t>(in_.ExpectInt());
    const bool has_column = in_.Eat(':');
    if (has_column) in_.ExpectInt();
    if (has_column && in_.EatWord("to")) {
      if (in_.Peek() != ':') in_.ExpectInt();
      in_.Expect(':');
      in_.ExpectInt();
    }
  } else if (in_.Eat('(')) {
    location.first = ReadInnerLocation();
    in_.Expect(')');
  }
  return in_.assembler().details().AddLocation(location);
}

LocationId TermReader::ReadInnerLocation() {
  if (const Span name = in_.EatName('#'); !name.empty()) {
    if (in_.Text(name).find('.') == std::string_view::npos) return LocationNamed(name);
    if (in_.Peek() == '<') in_.SkipBrackets();
    return in_.assembler().details().AddLocation({});
  }
  const Parser::Nested nested(in_);
  if (in_.Peek() == '"') return ReadQuotedLocation();
  MlirDetails& details = in_.assembler().details();
  if (in_.EatWord("callsite")) {
    in_.Expect('(');
    const LocationId callee = ReadInnerLocation();
    in_.Expect("at");
    const LocationId caller = ReadInnerLocation();
    in_.Expect(')');
    return details.AddLocation(
        {.kind = SourceLocation::kCallSite, .first = callee, .second = caller});
  }
  if (!in_.EatWord("fused")) {
    if (!in_.EatWord("unknown")) in_.Unexpected("a location");
    return details.AddLocation({});
  }
  if (in_.Eat('<')) {
    ReadAttribute();
    in_.Expect('>');
  }
  const LocationId fused = details.AddLocation({SourceLocation::kFused});
  LocationId last = fused;
  in_.List('[', ']', [&] {
    const LocationId part = ReadInnerLocation();
    const LocationId rest = details.AddLocation({SourceLocation::kFused});
    details.locations[last].first = part;
    details.locations[last].second = rest;
    last = rest;
  });
  return fused;
}

}  // namespace hlocheck::stablehlo
