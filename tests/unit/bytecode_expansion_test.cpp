// Bytecode that uses one large entry many times, and would take quadratic time or memory.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/formats/read.h"

namespace hlocheck::testing {
namespace {

std::string Varints(std::initializer_list<size_t> numbers) {
  std::string bytes;
  for (const size_t number : numbers) {
    size_t size = 1;
    while (number >> (7 * size) != 0) ++size;
    const size_t tagged = (2 * number + 1) << (size - 1);
    for (size_t i = 0; i < size; ++i) bytes += static_cast<char>(tagged >> (8 * i));
  }
  return bytes;
}

// A count, and then so many copies of `item`.
std::string Copies(size_t count, const std::string& item) {
  std::string bytes = Varints({count});
  for (size_t i = 0; i < count; ++i) bytes += item;
  return bytes;
}

// A file in format version 0, whose ops are all alike.
class CraftedFile {
 public:
  enum Dialect : size_t { kBuiltin, kSdy, kVhlo, kStablehlo };

  CraftedFile() { Add(kBuiltin, Varints({15})); }  // The unknown location.

  // Each of these gives the attribute's index.
  size_t Add(Dialect dialect, const std::string& bytes) {
    entry_sizes_ += Varints({dialect, 1, 2 * bytes.size() + 1});
    entries_ += bytes;
    return entry_count_++;
  }
  size_t String(const std::string& text) {
    strings_.push_back(text);
    return Add(kBuiltin, Varints({2, strings_.size() - 1}));
  }
  size_t List(size_t count, size_t item) {
    return Add(kBuiltin, Varints({0}) + Copies(count, Varints({item})));
  }
  size_t Dictionary(size_t count, const std::string& key, size_t value) {
    return Add(kBuiltin, Varints({1}) + Copies(count, Varints({String(key), value})));
  }

  bool IsRefused(size_t op_count, size_t attributes) const {
    std::string strings = Varints({strings_.size()});
    for (size_t i = strings_.size(); i-- > 0;) strings += Varints({strings_[i].size() + 1});
    for (const std::string& text : strings_) strings += text + '\0';
    std::string ops = Varints({2 * op_count});
    for (size_t i = 0; i < op_count; ++i) ops += Varints({0}) + '\1' + Varints({0, attributes});
    std::string bytes = "ML\xefR" + Varints({0}) + '\0';
    char id = 0;
    for (const std::string& section : {strings, Varints({4, 0, 1, 2, 3, kStablehlo, 1, 4}),
                                       entries_, Varints({entry_count_, 0}) + entry_sizes_, ops}) {
      bytes += id++ + Varints({section.size()}) + section;
    }
    const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(bytes));
    REQUIRE(!module->findings.empty());  // The op lacks its target, at least.
    REQUIRE(module->findings.back().rule->id != "syntax.damaged");
    return module->findings.back().rule->id == "limit.input-size";
  }

 private:
  std::vector<std::string> strings_{"builtin", "sdy", "vhlo", "stablehlo", "custom_call"};
  std::string entry_sizes_;
  std::string entries_;
  size_t entry_count_ = 0;
};

TEST_CASE("bytecode may not have one long list checked again and again") {
  constexpr size_t kCount = 8000;
  CraftedFile file;
  size_t root = 0;
  SUBCASE("the axes of many meshes") {
    const size_t axes =
        file.List(kCount, file.Add(CraftedFile::kVhlo, Varints({24, file.String("x"), 2})));
    std::string meshes = Varints({0, kCount});
    for (size_t i = 0; i < kCount; ++i) {
      meshes += Varints({file.Add(CraftedFile::kVhlo, Varints({25, axes, 0}))});
    }
    root = file.Add(CraftedFile::kBuiltin, meshes);
  }
  SUBCASE("the dimensions of a sharding rule's tensors") {
    const size_t tensor = file.List(kCount, file.Add(CraftedFile::kSdy, Varints({8, 0})));
    root = file.Add(CraftedFile::kSdy, Varints({10, 0}) + Copies(kCount, Varints({tensor})) +
                                           Varints({0, 0, 0, 0, 0}) + '\0');
  }
  SUBCASE("a list of lists") { root = file.List(kCount, file.List(kCount, file.String(""))); }
  CHECK(file.IsRefused(1, file.Dictionary(1, "acme.a", root)));
}

TEST_CASE("bytecode may not have one long name looked up again and again") {
  const std::string name(100'000, 'n');
  CraftedFile file;
  SUBCASE("a key") { CHECK(file.IsRefused(1, file.Dictionary(3000, name, file.String("")))); }
  SUBCASE("a definition") {
    CHECK(file.IsRefused(3000, file.Dictionary(1, "sym_name", file.String(name))));
  }
  SUBCASE("a callee") {
    const size_t symbol = file.Add(CraftedFile::kBuiltin, Varints({4, file.String(name)}));
    CHECK(file.IsRefused(3000, file.Dictionary(1, "called_computations", file.List(1, symbol))));
  }
}

TEST_CASE("many ops may share one long string") {
  CraftedFile file;
  const size_t kernel = file.String(std::string(100'000, 'k'));
  CHECK_FALSE(file.IsRefused(3000, file.Dictionary(1, "backend_config", kernel)));
}

}  // namespace
}  // namespace hlocheck::testing
