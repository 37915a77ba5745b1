#include "bindings/support/declarations.h"

#include <map>

#include "bindings/support/values.h"

namespace tempolearn::bindings {
namespace {

struct Signature {
  const char* name;
  std::vector<TypeNamer> types;
};

std::vector<Signature>& signatures() {
  static std::vector<Signature> all;
  return all;
}

/// TypeScript has one namespace for all of them, so a second type of one name would silently get the first's shape.
void requireOneMeaning(std::string_view name, const std::string& members) {
  static std::map<std::string_view, std::string> known;
  if (known.emplace(name, members).first->second != members)
    fail(ErrorCode::internal, "Two types are named ", name, ".");
}

}  // namespace

val& declarations() {
  static val all = [] {
    val kinds = val::object();
    for (const char* kind : {"enums", "records", "options", "functions"}) kinds.set(kind, val::object());
    return kinds;
  }();
  return all;
}

std::string declareEnum(std::string_view name, const std::vector<std::string>& values) {
  requireOneMeaning(name, quotedList(values, ", "));
  declarations()["enums"].set(std::string(name), Js<std::vector<std::string>>::write(values));
  return std::string(name);
}

std::string declareRecord(std::string_view name, const char* fieldNames, std::initializer_list<TypeNamer> fields) {
  requireOneMeaning(name, fieldNames);
  std::string key(name);
  if (declarations()["records"][key].isUndefined()) {
    // Entered before its fields, because a struct may hold more of its own kind.
    val record = val::object();
    declarations()["records"].set(key, record);
    const TypeNamer* field = fields.begin();
    for (const std::string& fieldName : splitNames(fieldNames)) record.set(fieldName, (*field++)());
  }
  return key;
}

void declareFunction(const char* name, std::initializer_list<TypeNamer> types) {
  signatures().push_back({name, types});
}

val describeBindings() {
  for (const auto& [name, types] : signatures()) {
    std::vector<std::string> spelled;
    spelled.reserve(types.size());
    for (const TypeNamer type : types) spelled.push_back(type());
    if (name != nullptr) declarations()["functions"].set(name, Js<std::vector<std::string>>::write(spelled));
  }
  return declarations();
}

std::string quotedList(const std::vector<std::string>& names, std::string_view separator) {
  std::string list;
  for (const std::string& name : names) list += joinText(list.empty() ? "" : separator, "'", name, "'");
  return list;
}

}  // namespace tempolearn::bindings
