#include "engine/io/importer/polygons/mtl.h"

#include "engine/io/importer/polygons/parsing.h"

#include <QRegularExpression>

namespace orrery::polygons {
namespace {

const std::map<std::string_view, MapRole> mapKeywords{
    {"map_kd", MapRole::Color},     {"map_d", MapRole::Opacity},     {"map_bump", MapRole::Bump},
    {"bump", MapRole::Bump},        {"norm", MapRole::Normal},       {"map_kn", MapRole::Normal},
    {"map_ke", MapRole::Glow},      {"map_emissive", MapRole::Glow}, {"map_ns", MapRole::Shininess},
    {"map_pr", MapRole::Roughness}, {"map_pm", MapRole::Metal}};

/// Those that take one word and mean nothing here.
const std::set<std::string_view> idleOptions{"-blendu",     "-blendv",  "-bm",     "-boost", "-cc",
                                             "-colorspace", "-imfchan", "-texres", "-type"};

/// Without a comment like "#wood", which is tried only where the name as a whole finds nothing.
std::string beforeHash(const std::string& name) {
    const std::string start = name.substr(0, name.find('#'));
    return start.substr(0, start.find_last_not_of(" \t") + 1);
}

/// Of the one to three that follow an option.
Vec2 firstTwoNumbers(Words& words, double fallback) {
    Vec3 numbers(words.number(), fallback, fallback);
    for (int index = 1; index < 3 && words.hasNumber(); ++index)
        numbers[index] = words.number();
    return numbers;
}

Texture readTexture(Words& words) {
    Texture texture;
    while (true) {
        Words ahead = words;
        const std::string option = ahead.keyword();
        if (option == "-clamp")
            texture.isClamped = ahead.keyword() == "on";
        else if (option == "-o")
            texture.offset = firstTwoNumbers(ahead, 0);
        else if (option == "-s")
            texture.scale = firstTwoNumbers(ahead, 1);
        else if (option == "-t" || option == "-mm")
            firstTwoNumbers(ahead, 0);
        else if (idleOptions.contains(option))
            ahead.word();
        else
            break;
        words = ahead;
    }
    texture.file = words.name();
    return texture;
}

/// One number is a grey.
Vec3 readColor(Words& words) {
    const double red = words.number();
    return words.hasMore() ? Vec3{red, words.number(), words.number()} : Vec3(red);
}

/// Passes over the many statements that mean nothing here.
void readStatement(Words& words, const std::string& keyword, Look& look) {
    if (const auto map = mapKeywords.find(keyword); map != mapKeywords.end())
        look.maps[map->second] = readTexture(words);
    else if (keyword == "kd")
        look.diffuse = readColor(words);
    else if (keyword == "ks")
        look.specular = readColor(words);
    else if (keyword == "ke")
        look.glow = readColor(words);
    else if (keyword == "ns")
        look.shininess = words.number();
    else if (keyword == "pr")
        look.roughness = words.number();
    else if (keyword == "pm")
        look.metallic = words.number();
    else if (keyword == "d")
        look.opacity = words.number();
    else if (keyword == "tr") // Programs disagree on its meaning, so `d` wins.
        look.opacity = look.opacity.value_or(1 - words.number());
}

void readLibrary(ModelDraft& draft, Words words, const std::string& file, std::map<std::string, Look>& looks) {
    Look* look = nullptr;
    while (words.nextLine()) {
        const std::string keyword = words.statement();
        const std::string_view form = words.peek();
        if (keyword == "newmtl") {
            const std::string name(words.name());
            look = &looks.try_emplace(name, Look{.name = name}).first->second;
        } else if (form == "spectral" || form == "xyz" || form == "-halo") {
            draft.warn(fmt::format("\"{} {}\" in \"{}\" is left out", cleanName(keyword), form, file));
        } else if (look && words.hasMore()) {
            readStatement(words, keyword, *look);
        }
    }
}

} // namespace

void MaterialLibraries::add(std::string_view names) {
    // A name may have spaces in it, so only a suffix tells where the next one starts.
    static const QRegularExpression gap(R"((?<=\.mtl|\.mtl")\s+(#.*)?)", QRegularExpression::CaseInsensitiveOption);
    for (const QString& name : QString::fromUtf8(names).split(gap, Qt::SkipEmptyParts))
        addOne(name);
}

void MaterialLibraries::addOne(const QString& name) {
    const auto named = draft_.findFile(name.toStdString());
    // Both files are often renamed.
    const auto path = named ? named : draft_.findFile(draft_.file().completeBaseName().toStdString() + ".mtl");
    const std::string file =
        cleanName(QFileInfo(path.value_or(QString(name).replace('\\', '/'))).fileName().toStdString());
    if (!path) {
        draft_.warn(fmt::format("the material library \"{}\" is left out: {}", file, named.error().message));
        isComplete_ = false;
    }
    if (path && !named)
        draft_.warn(fmt::format("\"{}\" stands in for the material library \"{}\": {}", file,
                                cleanName(name.toStdString()), named.error().message));
    if (!path || !paths_.insert(*path).second)
        return;
    const Status read =
        parseFile(draft_, *path, [&](std::string_view text) { readLibrary(draft_, Words(text), file, looks_); });
    if (!read)
        throw Malformed(fmt::format("its material library \"{}\": {}", file, read.error().message));
}

Look MaterialLibraries::lookNamed(const std::string& name) const {
    for (const std::string& spelling : {name, beforeHash(name)})
        if (const auto found = looks_.find(spelling); found != looks_.end())
            return found->second;
    // Blender's words for no material.
    if (isComplete_ && !paths_.empty() && !name.empty() && name != "(null)" && name != "None")
        draft_.warn(fmt::format("the material \"{}\" is in none of its libraries, so it is grey", cleanName(name)));
    return {.name = name};
}

std::optional<Look> MaterialLibraries::onlyLook() const {
    return looks_.size() == 1 ? std::optional(looks_.begin()->second) : std::nullopt;
}

} // namespace orrery::polygons
