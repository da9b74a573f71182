#include "engine/io/json/json.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QImage>
#include <QProcess>

#include <array>
#include <csignal>
#include <utility>

namespace orrery::test {
namespace {

/// A red ball that lands after 0.55 s, and something for each overlay to draw at 0.5 s.
const std::string everything = R"(
    {"id": 1, "name": "Floor", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [8, 1, 8]},
     "body": {"type": "static"}},
    {"id": 2, "name": "Ball", "position": [0, 2, 0], "color": [1, 0, 0], "shape": {"type": "sphere"},
     "body": {"type": "dynamic"}, "children": [9], "script": {"source": "function Script.Update() print('hello') end"}},
    {"id": 3, "name": "Crate", "position": [2, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
     "children": [12]},
    {"id": 4, "name": "Zone", "position": [-2, 1, 0], "visible": false, "shape": {"type": "box"},
     "body": {"type": "static"}, "collider": {"trigger": true}},
    {"id": 5, "name": "Hinge", "type": "joint", "position": [2, 0.5, 0], "joint": {"type": "hinge", "a": 3}},
    {"id": 6, "name": "Mast", "type": "transmitter", "position": [-3, 1, 2]},
    {"id": 7, "name": "Phone", "type": "receiver", "position": [3, 1, 2]},
    {"id": 8, "name": "Probe", "type": "probe", "position": [-1, 2, 1]},
    {"id": 9, "name": "Spine", "bone": true, "children": [10]},
    {"id": 10, "name": "Tip", "bone": true, "position": [0, 1, 0], "shape": {"type": "sphere", "radius": 0.01}},
    {"id": 11, "name": "Walker", "position": [0, 1, -2], "shape": {"type": "capsule"}, "body": {"type": "character"}},
    {"id": 12, "name": "Kick", "type": "push", "push": {"time": 0.6, "impulse": [0, 8, 0]}})";

int countRed(const QImage& image) {
    int red = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (const QColor color = image.pixelColor(x, y); color.red() > 2 * color.green() + 30)
                ++red;
    return red;
}

/// The mean over all channels, out of 255.
double differenceOf(const QImage& first, const QImage& second) {
    if (first.size() != second.size())
        return infinity;
    double sum = 0;
    for (int y = 0; y < first.height(); ++y)
        for (int x = 0; x < first.width(); ++x)
            for (const int shift : {0, 8, 16})
                sum += std::abs(qBlue(first.pixel(x, y) >> shift) - qBlue(second.pixel(x, y) >> shift));
    return sum / (3 * first.width() * first.height());
}

} // namespace

/// Runs `orrery render` without a display, and reads its videos back with ffmpeg.
class RenderCommandTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ScratchFolder> folder_;
    QProcessEnvironment environment_;

    void start(QProcess& process, const QString& program, const QStringList& arguments) const {
        process.setProcessEnvironment(environment_);
        process.setWorkingDirectory(folder_->path(""));
        process.start(program, arguments);
    }

    void startRender(QProcess& process, const QString& output, const QString& flags) const {
        const QStringList size = flags.contains("--size") ? QStringList() : QStringList{"--size", "160x120"};
        start(process, QCoreApplication::applicationDirPath() + "/orrery",
              QStringList{"render", "scene.orrery", "--output=" + output} + size +
                  flags.split(' ', Qt::SkipEmptyParts));
    }

    static Result<std::string> outcomeOf(QProcess& process) {
        if (!process.waitForFinished(120'000) || process.exitStatus() != QProcess::NormalExit ||
            process.exitCode() != 0)
            return fail("{} (status {})", process.readAllStandardError().toStdString(), process.exitCode());
        return process.readAllStandardOutput().toStdString();
    }

    Result<std::string> render(const QString& output, const QString& flags = {}) const {
        QProcess process;
        startRender(process, output, flags);
        return outcomeOf(process);
    }

    QImage image(const QString& name) const { return QImage(folder_->path(name)); }

    QImage still(const QString& flags) const {
        must(render("still.png", flags));
        return image("still.png");
    }

    /// One for each variant of the flags, a few at a time.
    std::vector<QImage> stills(const QString& common, const QStringList& variants) const {
        constexpr qsizetype atOnce = 4;
        std::vector<QImage> images;
        for (qsizetype first = 0; first < variants.size(); first += atOnce) {
            const QStringList batch = variants.mid(first, atOnce);
            std::array<QProcess, atOnce> processes;
            for (std::size_t index = 0; const QString& flags : batch) {
                startRender(processes.at(index), QString("still_%1.png").arg(index), common + flags);
                ++index;
            }
            for (std::size_t index = 0; std::cmp_less(index, batch.size()); ++index) {
                must(outcomeOf(processes.at(index)));
                images.push_back(image(QString("still_%1.png").arg(index)));
            }
        }
        return images;
    }

    std::vector<QImage> framesOf(const QString& video) const {
        const QTemporaryDir frames;
        QProcess process;
        start(process, "ffmpeg", {"-i", "file:" + video, "-fps_mode", "passthrough", frames.filePath("%03d.png")});
        must(outcomeOf(process));
        std::vector<QImage> images;
        for (const QString& name : QDir(frames.path()).entryList(QDir::Files))
            images.emplace_back(frames.filePath(name));
        return images;
    }

    QStringList everyEntry() const {
        QStringList entries;
        const QDir top(folder_->path(""));
        for (QDirIterator each(top.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                               QDirIterator::Subdirectories);
             each.hasNext();)
            entries << top.relativeFilePath(each.next());
        entries.sort();
        return entries;
    }

private slots:
    void init() {
        folder_ = std::make_unique<ScratchFolder>();
        folder_->write("scene.orrery", sceneText(everything, R"("settings": {"duration": 1, "fps": 4})"));
        environment_ = QProcessEnvironment::systemEnvironment();
        environment_.remove("DISPLAY");
        environment_.remove("WAYLAND_DISPLAY");
    }

    void everyOverlayDrawsSomething() {
        const QString common = "--time 0.5 --no-shadows ";
        const auto plain = stills(common, {"", "--overlay all --overlay no-all", "--overlay bounds"});
        QCOMPARE(plain[1], plain[0]);
        const QStringList names{"grid",   "colliders", "icons",      "bones",   "paths",    "bounds",   "triggers",
                                "joints", "contacts",  "velocities", "centres", "grounded", "trails",   "sight",
                                "probes", "pushes",    "scripts",    "axes",    "clock",    "by-speed", "inertia"};
        for (qsizetype index = 0; const QImage& drawn : stills(common + "--overlay no-legend,", names)) {
            QVERIFY2(drawn != plain[0], qPrintable(names[index]));
            QVERIFY2(drawn != plain[2], "the legend of the bounds");
            ++index;
        }

        const auto edited = stills(common + "--set /Ball:position=-1,2,0 ",
                                   {"", "--overlay ghosts,no-legend", "--baseline scene.orrery --overlay no-legend"});
        QVERIFY(edited[1] != edited[0]);
        QCOMPARE(edited[2], edited[1]);
    }

    void aFrameDoesNotDependOnThoseBeforeIt() {
        folder_->write("scene.orrery",
                       sceneText(everything + R"(, {"id": 20, "name": "Eye", "type": "camera", "position": [0, 2, 9]})",
                                 R"("settings": {"duration": 1})"));
        const QString flags = "--camera /Eye --overlay all --size 320x240 ";
        const Json report = Json::parse(must(render("frames/f_##.png", flags + "--time 0:0.7:0.1 --json")));
        QCOMPARE(report["frames"].get<int>(), 8);
        QCOMPARE(QDir(folder_->path("frames")).entryList(QDir::Files).size(), 8);
        QCOMPARE(image("frames/f_03.png"), still(flags + "--time 0.3"));
        QCOMPARE(image("frames/f_07.png"), still(flags + "--time 0.7"));
    }

    void videosHoldTheFramesOfASequenceUnderAnyName() {
        const QString flags = "--no-shadows --backdrop 0.1,0.6,0.3 --size 161x121";
        const QString name = "-a: 100%d 'b' \"c\" $(d) ## 映画";
        must(render(name + ".MP4", flags));
        must(render(name + ".gif", flags));
        must(render("odd_##.png", flags));
        must(render("even_##.png", "--no-shadows --backdrop 0.1,0.6,0.3 --size 162x122"));
        const std::vector<QImage> mp4 = framesOf(name + ".MP4");
        const std::vector<QImage> gif = framesOf(name + ".gif");
        QCOMPARE(mp4.size(), 5U);
        QCOMPARE(gif.size(), 5U);
        for (std::size_t frame = 0; frame < mp4.size(); ++frame) {
            VERIFY_NEAR(differenceOf(mp4[frame], image(QString("even_0%1.png").arg(frame))), 0, 3);
            VERIFY_NEAR(differenceOf(gif[frame], image(QString("odd_0%1.png").arg(frame))), 0, 2);
        }
        const QColor corner = mp4[0].pixelColor(2, 2);
        VERIFY_NEAR(Vec3(corner.redF(), corner.greenF(), corner.blueF()), Vec3(0.1, 0.6, 0.3), 0.02);
        QCOMPARE(everyEntry().size(), 13);
    }

    void theViewHoldsAllTheMotionButNotALostBody() {
        must(render("up_##.png", "--set /Ball:body.velocity=0,12,0 --fps 2 --no-shadows"));
        QVERIFY(countRed(image("up_00.png")) > 10);
        QVERIFY(countRed(image("up_02.png")) > 10);
        must(render("lost_##.png", "--set /Ball:position=6,2,0 --time 0:6:3 --no-shadows"));
        QVERIFY(countRed(image("lost_00.png")) > 40);
        QCOMPARE(countRed(image("lost_02.png")), 0);
    }

    void transparencyShadingAndBareSkeletons() {
        const QImage clear = still("--transparent");
        QCOMPARE(clear.pixelColor(0, 0).alpha(), 0);
        QCOMPARE(clear.pixelColor(80, 70).alpha(), 255);
        must(render("clear.gif", "--transparent --no-shadows"));
        QCOMPARE(framesOf("clear.gif").back().pixelColor(0, 0).alpha(), 0);
        QVERIFY(still("--transparent --shading wireframe") != clear);

        folder_->write("scene.orrery", sceneText(R"({"id": 1, "name": "Hip", "bone": true, "children": [2]},
                                                    {"id": 2, "name": "Head", "bone": true, "position": [0, 1, 0]})"));
        QVERIFY(still("--transparent").pixelColor(80, 60).alpha() > 200);
        QCOMPARE(still("--transparent --overlay no-bones").pixelColor(80, 60).alpha(), 0);
    }

    void aFailureNamesItsCauseAndLeavesTheOldFile() {
        folder_->write("old.mp4", "old");
        for (const auto& [output, flags, cause] : std::initializer_list<std::tuple<QString, QString, std::string>>{
                 {"a.avi", "", "must end in .mp4"},
                 {"a.png", "--time 0:1", "frame_####.png"},
                 {"old.mp4", "--time 1", "needs a range"},
                 {"old.mp4", "--transparent", "cannot be transparent"},
                 {"old.mp4", "--size 5000x100", "4096"},
                 {"old.mp4", "--time 0:3000 --fps 60", "at most 100000 frames"},
                 {"a.gif", "--fps 60", "1 to 50"},
                 {"nowhere/a.mp4", "", "cannot write nowhere/a.mp4"},
                 {"a.png", "--overlay ghosts", "--baseline"},
                 {"a.png", "--camera /Ball", "not a camera"},
                 {"a.png", "--overlay sparks", "velocities, centres"},
                 {"a.png", "--time 2:1", "(status 2)"},
                 {"new/a_##.png", "--set /Ball:script.source=error('broken')", "broken"}})
            VERIFY_FAILS(render(output, flags), cause);
        QCOMPARE(everyEntry(), QStringList({"old.mp4", "scene.orrery"}));

        QProcess limited; // The trial's one small frame fits, and the video does not.
        start(limited, "sh",
              {"-c",
               R"(ulimit -f 8; exec "$0" render scene.orrery -o old.mp4 --size 320x240 --fps 20 --grid --no-shadows)",
               QCoreApplication::applicationDirPath() + "/orrery"});
        VERIFY_FAILS(outcomeOf(limited), "File too large");

        const ScratchFolder programs;
        environment_.insert("PATH", programs.path(""));
        VERIFY_FAILS(render("old.mp4", "--time 0:1000"), "need the program ffmpeg");
        QFile::setPermissions(programs.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        VERIFY_FAILS(render("old.mp4", "--time 0:1000"), "ffmpeg failed: Unknown encoder");
        QCOMPARE(folder_->read("old.mp4"), "old");
        QCOMPARE(everyEntry(), QStringList({"old.mp4", "scene.orrery"}));
    }

    void aSignalLeavesNothingBehind() {
        folder_->write("f_00000.png", "old");
        QProcess process;
        startRender(process, "f_#####.png", "--time 0:1:0.00002 --no-shadows");
        QTRY_VERIFY_WITH_TIMEOUT(everyEntry().size() > 4, 60'000);
        process.terminate();
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.exitCode(), SIGTERM);
        QCOMPARE(everyEntry(), QStringList({"f_00000.png", "scene.orrery"}));
        QCOMPARE(folder_->read("f_00000.png"), "old");
    }
};

ORRERY_SUITE(RenderCommandTest)

} // namespace orrery::test

#include "render_command_test.moc"
