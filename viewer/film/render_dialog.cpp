#include "viewer/film/render_dialog.h"

#include "engine/core/text.h"
#include "viewer/export_prompt.h"
#include "viewer/film/ffmpeg.h"
#include "viewer/film/viewport_shot.h"
#include "viewer/icons.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/viewport.h"
#include "viewer/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QPushButton>
#include <QRegularExpression>

#include <algorithm>

namespace orrery {
namespace {

using Kind = FilmFile::Kind;

struct KindEntry {
    const char* label;
    const char* mark; // Before the suffix.
    const char* suffix;
};

/// In the order of `Kind`.
constexpr std::array<KindEntry, 4> kinds{{{"Image", "", "png"},
                                          {"Image sequence", "_####", "png"},
                                          {"Video (MP4)", "", "mp4"},
                                          {"Animation (GIF)", "", "gif"}}};

/// The viewport's size follows these, and then any other.
constexpr std::array<std::pair<const char*, QSize>, 6> presets{{{"Small", {640, 360}},
                                                                {"HD", {1280, 720}},
                                                                {"Full HD", {1920, 1080}},
                                                                {"4K", {3840, 2160}},
                                                                {"Square", {1080, 1080}},
                                                                {"Upright", {1080, 1920}}}};
constexpr int viewportPreset = presets.size();
constexpr int customPreset = viewportPreset + 1;

enum ViewEntry : std::uint8_t { CurrentView, WholeScene, FirstCamera };
constexpr std::size_t mostCameras = 100;

template <class Widget, class... Args>
Widget* named(const QString& name, Args&&... args) {
    auto* widget = new Widget(std::forward<Args>(args)...);
    widget->setObjectName(name);
    return widget;
}

void showNumber(QLineEdit& box, double number) {
    box.setText(toQt(formatNumber(number, 3)));
}

QString withoutEnding(QString path) {
    return path.remove(QRegularExpression(R"((_?#{2,})?(\.\w{3,4})?$)"));
}

/// A frame of that size shows all that the view did.
View widenedFor(const QSize& size, View view) {
    const Vec2 shown = std::exchange(view.size, Vec2(size.width(), size.height()));
    view.widenFor(shown.x / shown.y);
    return view;
}

QString summaryOf(const RenderDialog::Order& order) {
    const QSize size = order.file.fitted(order.shot.size);
    return toQt(fmt::format("{} of {} × {} pixels.", formatCount(order.shot.times.count(), "frame", "frames"),
                            size.width(), size.height()));
}

} // namespace

RenderDialog::RenderDialog(Viewport& viewport, QWidget* parent)
    : QDialog(parent), viewport_(viewport), form_(new QFormLayout), kind_(named<QComboBox>("kind")),
      time_(addNumberBox("time", "s")), from_(addNumberBox("from", "s")), to_(addNumberBox("to", "s")),
      fps_(addNumberBox("fps", "fps")), preset_(named<QComboBox>("preset")), width_(addNumberBox("width", "px")),
      height_(addNumberBox("height", "px")), view_(named<QComboBox>("view")),
      overlays_(named<QCheckBox>("overlays", "The viewport's &overlays")),
      outline_(named<QCheckBox>("outline", "Outlines of the &selection")),
      transparent_(named<QCheckBox>("transparent", "&Transparent background")), path_(named<QLineEdit>("path")),
      summary_(plainLabel()), render_(new QPushButton) {
    setWindowTitle("Render Image or Video");
    for (const KindEntry& entry : kinds)
        kind_->addItem(entry.label);
    for (const auto& [label, size] : presets)
        preset_->addItem(label);
    preset_->addItems({"As the viewport", "Custom"});
    preset_->setCurrentText("HD");
    overlays_->setChecked(true);
    view_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* browseButton = new QPushButton("&Browse…");
    browseButton->setAutoDefault(false);

    addRow("Render", {kind_});
    addRow("Time", {time_, plainLabel("s", "dim"), nullptr});
    addRow("Time", {from_, plainLabel("to", "dim"), to_, plainLabel("s,  at", "dim"), fps_,
                    plainLabel("frames a second", "dim"), nullptr});
    addRow("Size", {preset_, width_, plainLabel("×", "dim"), height_});
    addRow("View", {view_});
    addRow("With", {overlays_});
    addRow({}, {outline_});
    addRow({}, {transparent_});
    addRow("Save as", {path_, browseButton});
    addRow({}, {summary_});

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(render_, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 12);
    layout->addLayout(form_);
    layout->addWidget(buttons);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    form_->setHorizontalSpacing(12);
    path_->setMinimumWidth(320);
    render_->setDefault(true);

    connect(kind_, &QComboBox::activated, this, [this] { setStem(withoutEnding(path_->text())); });
    connect(preset_, &QComboBox::activated, this, &RenderDialog::takePreset);
    connect(path_, &QLineEdit::textChanged, this, &RenderDialog::followPath);
    for (const QLineEdit* side : {width_, height_})
        connect(side, &QLineEdit::textEdited, this, &RenderDialog::followSize);
    connect(transparent_, &QCheckBox::toggled, this, &RenderDialog::refresh);
    connect(browseButton, &QPushButton::clicked, this, &RenderDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&viewport.workspace(), &Workspace::sceneReplaced, this, [this] { isNewScene_ = true; });
}

void RenderDialog::ask(const QString& suggested) {
    Playhead& playhead = viewport_.workspace().playhead();
    playhead.setPlaying(false);
    showNumber(*time_, playhead.time());
    if (isNewScene_ || playhead.hasRange() || !to_->isModified() || to_->number().value_or(0) > playhead.duration()) {
        showNumber(*from_, playhead.range().start);
        showNumber(*to_, playhead.range().end);
    }
    if (std::exchange(isNewScene_, false)) {
        fps_->setModified(false);
        view_->setCurrentIndex(CurrentView);
        setStem(suggested);
    }
    listViews();
    takePreset();
    followPath();
    kind_->setFocus();
    open();
}

Result<RenderDialog::Order> RenderDialog::order() const {
    const QString typed = path_->text();
    if (typed.isEmpty())
        return fail("name a file to save");
    const auto file = FilmFile::named(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed);
    ORRERY_TRY(file);
    Order wanted{shotOf(viewport_), *file};
    Shot& shot = wanted.shot;
    ORRERY_TRY(readTimes(wanted));
    for (const NumberEdit* side : {width_, height_}) {
        const auto pixels = side->number();
        ORRERY_TRY(pixels);
        if (*pixels != std::round(*pixels))
            return fail("a side must be a whole number of pixels");
    }
    shot.size = typedSize();
    if (preset_->currentIndex() != viewportPreset)
        shot.overlayScale.reset();

    if (const int entry = view_->currentIndex(); entry > CurrentView) {
        const Path camera = entry == WholeScene ? Path() : cameras_[static_cast<std::size_t>(entry - FirstCamera)];
        shot.view.reset();
        shot.gridFrame = {};
        shot.camera = shot.playback->occurrences().find(camera);
    }
    if (!overlays_->isChecked())
        shot.overlays = leastOverlays(*shot.playback->timeline);
    shot.outlinesSelected = outline_->isChecked();
    shot.transparent = transparent_->isChecked() && file->canBeTransparent();

    ORRERY_TRY(file->checkHolds(shot));
    if (shot.view)
        shot.view = widenedFor(shot.size, *shot.view);
    if (file->isVideo())
        ORRERY_TRY(findFfmpeg());
    if (const QString folder = QFileInfo(file->path).absolutePath();
        file->kind != Kind::Sequence && !QFileInfo(folder).isDir())
        return fail("there is no folder {}", folder.toStdString());
    return wanted;
}

Status RenderDialog::readTimes(Order& wanted) const {
    const Playhead& playhead = viewport_.workspace().playhead();
    const auto timeIn = [&](const NumberEdit& box) -> Result<double> {
        // A time that is shown rounded stays exact until it is typed over.
        for (const double exact : {playhead.time(), playhead.range().start, playhead.range().end, playhead.duration()})
            if (box.text() == toQt(formatNumber(exact, 3)))
                return exact;
        if (auto time = box.number(); !time || (*time >= 0 && *time <= playhead.duration()))
            return time;
        return fail("a time must be from 0 to {} s", formatNumber(playhead.duration(), 3));
    };
    const bool isStill = wanted.file.kind == Kind::Image;
    const Result<double> start = timeIn(isStill ? *time_ : *from_);
    const Result<double> end = timeIn(isStill ? *time_ : *to_);
    ORRERY_TRY(start);
    ORRERY_TRY(end);
    const double fps = isStill ? 1 : fps_->number().value_or(0);
    if (fps != wanted.file.nearestFps(fps))
        return fail("the rate must be from {} to {} frames a second", slowestFps, wanted.file.nearestFps(fastestFps));
    wanted.shot.times = {*start, *end, 1 / fps};
    wanted.shot.fps = fps;
    return {};
}

NumberEdit* RenderDialog::addNumberBox(const QString& name, const QString& unit) {
    auto* box = new NumberEdit(name, unit);
    box->setFixedWidth(56);
    connect(box, &QLineEdit::textEdited, this, &RenderDialog::refresh);
    return box;
}

/// A null widget takes up the spare room, and otherwise the first does.
void RenderDialog::addRow(const QString& label, std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets)
        widget ? layout->addWidget(widget) : layout->addStretch(1);
    layout->setStretch(0, std::ranges::count(widgets, nullptr) == 0 ? 1 : 0);
    form_->addRow(plainLabel(label, "dim"), row);
}

void RenderDialog::listViews() {
    const Playback& playback = *viewport_.workspace().playback();
    const QString chosen = view_->currentText();
    view_->clear();
    view_->addItems({"Current view", "Frame the whole scene"});
    cameras_.clear();
    const auto cameras = playback.timeline->cameras();
    for (const std::size_t camera : cameras.first(std::min(cameras.size(), mostCameras))) {
        cameras_.push_back(playback.occurrences().pathOf(camera));
        view_->addItem(icon("camera"), toQt(playback.pathOf(camera)));
    }
    view_->setCurrentText(chosen);
}

void RenderDialog::setStem(const QString& stem) {
    const KindEntry& entry = kinds.at(static_cast<std::size_t>(kind_->currentIndex()));
    path_->setText(stem + entry.mark + '.' + entry.suffix);
}

QSize RenderDialog::presetSize(int index) const {
    return index == viewportPreset ? viewport_.size() * viewport_.devicePixelRatioF()
                                   : presets.at(static_cast<std::size_t>(index)).second;
}

QSize RenderDialog::typedSize() const {
    return {width_->wholeNumber(1, longestImageSide).value_or(0),
            height_->wholeNumber(1, longestImageSide).value_or(0)};
}

void RenderDialog::takePreset() {
    if (preset_->currentIndex() != customPreset) {
        const QSize size = presetSize(preset_->currentIndex());
        showNumber(*width_, size.width());
        showNumber(*height_, size.height());
    }
    refresh();
}

/// The name decides what is rendered.
void RenderDialog::followPath() {
    if (const auto file = FilmFile::named(path_->text())) {
        kind_->setCurrentIndex(static_cast<int>(file->kind));
        transparent_->setEnabled(file->canBeTransparent());
        if (!fps_->isModified())
            showNumber(*fps_, file->usualFps(viewport_.workspace().playhead().fps()));
    }
    refresh();
}

void RenderDialog::followSize() {
    int index = 0;
    while (index < customPreset && presetSize(index) != typedSize())
        ++index;
    preset_->setCurrentIndex(index);
}

void RenderDialog::browse() {
    const KindEntry& entry = kinds.at(static_cast<std::size_t>(kind_->currentIndex()));
    ExportPrompt prompt{"Save the Render As", withoutEnding(path_->text()) + entry.mark};
    if (std::string_view(entry.suffix) == "png")
        prompt.kinds = {{"PNG images", "png"}, {"JPEG images", "jpg"}};
    else
        prompt.kinds = {{QString(entry.suffix).toUpper() + " files", entry.suffix}};
    askWhereToExport(*this, prompt, [this](const QString& path, std::size_t /*kind*/) { path_->setText(path); });
}

void RenderDialog::refresh() {
    const bool isStill = kind_->currentIndex() == static_cast<int>(Kind::Image);
    form_->setRowVisible(time_->parentWidget(), isStill);
    form_->setRowVisible(from_->parentWidget(), !isStill);
    outline_->setEnabled(!viewport_.workspace().selection().isEmpty());

    const Result<Order> wanted = order();
    const bool replaces = wanted && QFileInfo::exists(wanted->file.pathOfFrame(0));
    summary_->setText(!wanted    ? toSentence(wanted.error().message)
                      : replaces ? summaryOf(*wanted) + " This replaces what has that name."
                                 : summaryOf(*wanted));
    setTone(*summary_, !wanted ? "error" : replaces ? "keyed" : "dim");
    render_->setText(replaces ? "&Replace" : "&Render");
    render_->setEnabled(wanted.has_value());
}

} // namespace orrery
