#pragma once

#include "tests/app/program.h"

#include <map>

namespace orrery::test {

/// Runs the programs of tests/recorders/programs, and reads what they leave in out.mcap with `orrery`.
class RecordedPrograms : public Program {
protected:
    /// The programs and `orrery` are on the path.
    void prepare(QProcess& process, const QString& script) const {
        const QString build = QCoreApplication::applicationDirPath();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", build + "/recorded:" + build + ":" + environment.value("PATH"));
        environment.insert("BUILD", build);
        environment.insert("SOURCE", QDir::currentPath());
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path(""));
        process.setProgram("sh");
        process.setArguments({"-c", script});
    }

    static Outcome outcomeOf(QProcess& process) {
        const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    Outcome shell(const QString& script) const {
        QProcess process;
        prepare(process, script);
        process.start();
        return outcomeOf(process);
    }

    /// It must succeed without a complaint.
    std::string outputOf(const QString& script) const {
        const Outcome outcome = shell(script);
        if (outcome.status != 0 || !outcome.errors.empty())
            throw std::runtime_error(
                fmt::format("{}: {} (status {})", script.toStdString(), outcome.errors, outcome.status));
        return outcome.output;
    }

    /// What the command printed, which must be what it prints when it is not recorded.
    std::string record(const QString& command, const QString& flags = {}) const {
        std::string printed = outputOf("orrery record -o out.mcap " + flags + " -- " + command);
        if (const std::string alone = outputOf(command); printed != alone)
            throw std::runtime_error("recorded, it printed\n" + printed + "and alone\n" + alone);
        return printed;
    }

    /// Of every node, by its name.
    std::map<std::string, std::string> paths() const {
        std::map<std::string, std::string> found;
        const Json tree = ask("tree out.mcap --components");
        for (std::vector<const Json*> lists{&tree["roots"]}; !lists.empty();) {
            const Json& rows = *lists.back();
            lists.pop_back();
            for (const Json& row : rows) {
                found.emplace(row["name"], row["path"]);
                lists.push_back(&row["children"]);
            }
        }
        return found;
    }

    Json inspect(const std::string& path, const std::string& time) const {
        const Outcome outcome =
            shell(QString::fromStdString(fmt::format("orrery inspect out.mcap '{}' --time {} --json", path, time)));
        if (outcome.status != 0)
            throw std::runtime_error(outcome.errors);
        return Json::parse(outcome.output);
    }

    Json inspectNamed(const std::string& name, const std::string& time) const {
        return inspect(paths().at(name), time);
    }

    double duration() const { return ask("inspect out.mcap")["attributes"]["duration"]; }

    /// Where the capture disagrees with the lines of programs/facts.h that a program printed.
    std::string disagreements(const std::string& printed) const {
        const auto pathOf = paths();
        std::map<std::pair<std::string, std::string>, Json> reports;
        std::string wrong;
        std::string rays;
        for (const QString& line : QString::fromStdString(printed).split('\n')) {
            const QStringList words = line.split('\t');
            const auto word = [&](int index) { return words[index].toStdString(); };
            if (words[0] == "ray")
                rays += fmt::format("check({}, Vector3.new({}), {}, {})\n", word(1), word(2), word(3), word(4));
            if (words[0] != "number" && words[0] != "json")
                continue;
            Json& report = reports[{word(1), word(2)}];
            if (report.is_null())
                report = pathOf.contains(word(1)) ? inspect(pathOf.at(word(1)), word(2)) : Json::object();
            const Json::json_pointer field(word(3));
            const Json found = report.contains(field) ? report[field] : Json("missing");
            if (words[0] == "json" ? found.dump() != word(4)
                                   : !found.is_number() ||
                                         !(std::abs(found.get<double>() - words[4].toDouble()) <= words[5].toDouble()))
                wrong +=
                    fmt::format("{} at {} s: {} is {}, not {}\n", word(1), word(2), word(3), found.dump(), word(4));
        }
        if (reports.empty() && rays.empty())
            return "there are no facts in: " + printed;
        return rays.empty() ? wrong : wrong + wrongRays(pathOf.at("World"), rays);
    }

private:
    std::string wrongRays(const std::string& world, const std::string& checks) const {
        folder_.write("rays.lua", "Physics.SetWorld('" + world + "')\n" + R"lua(
            local function check(time, from, expected, tolerance)
                Timeline.Materialized(time, function()
                    local hit = Physics.Raycast(from, Vector3.new(0, -1, 0), -1, 10)
                    local found = hit and hit.distance or -1
                    if math.abs(found - expected) > tolerance then
                        print(time, from.x, from.z, found, "is not", expected)
                    end
                end)
            end
        )lua" + checks);
        return must(call("run rays.lua out.mcap"));
    }
};

} // namespace orrery::test
