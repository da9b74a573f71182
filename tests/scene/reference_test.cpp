#include "engine/io/files/files.h"
#include "engine/scene/node.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

constexpr auto pagePath = "docs/attributes.md";

constexpr std::string_view introduction = R"(# Attributes

<!-- Generated from the attribute table by: ORRERY_UPDATE_DOCS=1 build/engine_tests scene/reference -->

These are the names in a [scene file](scene-format.md), in `--set` and in the output of `inspect`. The inspector shows
them under the same headings. "Keys" marks those that can be [animated](animation.md). A number without a stated bound
lies between −1e12 and 1e12.
)";

constexpr std::string_view tableHead = R"(| Attribute | On | Value | Default | Keys | Meaning |
|---|---|---|---|---|---|
)";

std::string ownersOf(const AttributeInfo& attribute) {
    std::vector<std::string_view> names;
    for (std::size_t type = 0; type < nodeTypeNames.size(); ++type)
        if (attribute.owners.contains(static_cast<NodeType>(type)))
            names.push_back(nodeTypeNames[type]);
    if (names.size() == nodeTypeNames.size())
        names = {"any node"};
    if (attribute.owners.contains(Owner::Material))
        names.emplace_back("material");
    if (attribute.owners.contains(Owner::Settings))
        names.emplace_back("settings");
    return fmt::to_string(fmt::join(names, ", "));
}

std::string rowFor(const AttributeInfo& attribute) {
    const std::string fallback = attribute.isBulk() ? "" : attribute.formatWithUnit(attribute.fallback);
    return fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", attribute.name, ownersOf(attribute), attribute.accepted(),
                       fallback.empty() ? "empty" : fallback, attribute.animatable ? "yes" : "", attribute.help);
}

std::string referencePage() {
    std::string page(introduction);
    std::string_view section;
    for (const AttributeInfo* attribute : attributeTable()) {
        if (attribute->section != section) {
            section = attribute->section;
            page += fmt::format("\n## {}\n\n{}", section, tableHead);
        }
        page += rowFor(*attribute);
    }
    return page;
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT
private slots:
    void theManualListsTheAttributeTable() {
        const std::string page = referencePage();
        if (qEnvironmentVariableIntValue("ORRERY_UPDATE_DOCS") == 1)
            QVERIFY(writeFileAtomically(pagePath, page).has_value());
        QVERIFY2(viewOf(readFile(pagePath).value_or(QByteArray())) == page,
                 "docs/attributes.md is out of date. In the repository's root, run: "
                 "ORRERY_UPDATE_DOCS=1 build/engine_tests scene/reference");
    }
};

ORRERY_SUITE(ReferenceTest)

} // namespace orrery::test

#include "reference_test.moc"
