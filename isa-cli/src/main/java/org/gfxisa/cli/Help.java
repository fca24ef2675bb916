package org.gfxisa.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gfxisa.Targets;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Describes the commands to picocli, which lays out their help and writes their completion. */
final class Help {
  private static final String AFTER_EQUALS =
      """

      # bash splits -mcpu=gfx9 into three words, and the functions above expect two.
      function _complete_gfxisa_after_equals() {
        if [ "${COMP_WORDS[COMP_CWORD]}" = "=" ]; then
          COMP_WORDS[COMP_CWORD]=""
        elif [ "${COMP_WORDS[COMP_CWORD-1]}" = "=" ]; then
          COMP_WORDS[COMP_CWORD-1]=${COMP_WORDS[COMP_CWORD-2]}
        fi
        _complete_gfxisa
      }
      complete -F _complete_gfxisa_after_equals -o default gfxisa
      """;

  private Help() {}

  static String usage(String name, Command command) {
    return new CommandLine(spec(command, false).name(name))
        .getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  static String completion() {
    return AutoComplete.bash("gfxisa", new CommandLine(spec(new Overview(), true).name("gfxisa")))
        + AFTER_EQUALS;
  }

  private static CommandSpec spec(Command command, boolean completes) {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage()
        .description(command.summary)
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(32)
        .width(100)
        .footerHeading("%nExamples:%n")
        .footer(("  " + String.join("\n  ", command.examples)).split("\n", -1));
    for (Setting<?> setting : command.options.named()) {
      spec.addOption(option(setting, completes));
    }
    Setting<?> words = command.options.words();
    if (command.options.mostWords() > 0) {
      spec.addPositional(
          PositionalParamSpec.builder()
              .paramLabel(words.label)
              .description(words.description)
              .index(command.options.mostWords() == 1 ? "0" : "0..*")
              .arity(command.options.mostWords() == 1 ? "0..1" : "0..*")
              .required(false)
              .type(type(words))
              .build());
    }
    if (command instanceof Overview) {
      for (String name : Main.COMMANDS) {
        spec.addSubcommand(name, spec(Objects.requireNonNull(Main.create(name)), completes));
      }
    }
    return spec;
  }

  /** The help gives each name once, and completion knows it with one dash too. */
  private static OptionSpec option(Setting<?> setting, boolean completes) {
    List<String> spellings = new ArrayList<>();
    for (String name : setting.names) {
      if (name.length() > 1) {
        spellings.add("--" + name);
      }
      if (name.length() == 1 || completes) {
        spellings.add("-" + name);
      }
    }
    OptionSpec.Builder option =
        OptionSpec.builder(spellings.toArray(new String[0]))
            .description(setting.description)
            .type(type(setting));
    if (!setting.label.isEmpty()) {
      option.paramLabel(setting.label);
      if (completes && setting.label.equals("CPU")) {
        option.completionCandidates(Targets.names());
      } else if (!setting.choices.isEmpty()) {
        option.completionCandidates(setting.choices);
      }
    }
    return option.build();
  }

  private static Class<?> type(Setting<?> setting) {
    return switch (setting.label) {
      case "" -> boolean.class;
      case "FILE", "DIR" -> File.class;
      default -> String.class;
    };
  }
}
