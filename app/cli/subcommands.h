#pragma once

#include "app/cli/subcommand.h"

#include <array>

namespace orrery::cli {

Subcommand treeSubcommand();
Subcommand inspectSubcommand();
Subcommand simulateSubcommand();
Subcommand checkSubcommand();
Subcommand whySubcommand();
Subcommand verifySubcommand();
Subcommand shrinkSubcommand();
Subcommand sweepSubcommand();
Subcommand querySubcommand();
Subcommand renderSubcommand();
Subcommand convertSubcommand();
Subcommand runSubcommand();
Subcommand snapshotSubcommand();
Subcommand recordSubcommand();
Subcommand forkSubcommand();
Subcommand compareSubcommand();

/// In the order of the help. Each has its flags, examples and work in a file of its own.
inline constexpr std::array subcommands{treeSubcommand,     inspectSubcommand, simulateSubcommand, checkSubcommand,
                                        whySubcommand,      verifySubcommand,  shrinkSubcommand,   sweepSubcommand,
                                        querySubcommand,    renderSubcommand,  convertSubcommand,  runSubcommand,
                                        snapshotSubcommand, recordSubcommand,  forkSubcommand,     compareSubcommand};

} // namespace orrery::cli
