#pragma once

#include "engine/io/json/json.h"
#include "tests/support/scratch_folder.h"

#include <QCoreApplication>
#include <QProcess>

namespace orrery::test {

/// Runs the program that ships, in a scratch folder and without a display.
class Program {
protected:
    struct Outcome {
        int status = 0;
        std::string output;
        std::string errors;
    };

    /// The arguments are split at spaces.
    Outcome run(const QString& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path(""));
        process.start(QCoreApplication::applicationDirPath() + "/orrery", arguments.split(' '));
        const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    /// What it printed, or its exit status and what it complained of.
    Result<std::string> call(const QString& arguments) const {
        const Outcome outcome = run(arguments);
        if (outcome.status != 0)
            return fail("{} (status {})", outcome.errors, outcome.status);
        return outcome.output;
    }

    Json ask(const QString& arguments) const { return Json::parse(must(call(arguments + " --json"))); }

    ScratchFolder folder_;
};

} // namespace orrery::test
