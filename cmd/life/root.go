package main

import (
	"errors"

	"github.com/spf13/cobra"
)

// commands are listed in the order of "life help".
var commands = []func(*common) *cobra.Command{
	withBoardFlags(runCommand),
	withBoardFlags(infoCommand),
	withBoardFlags(convertCommand),
	withBoardFlags(identifyCommand),
	withBoardFlags(objectsCommand),
	withBoardFlags(findCommand),
	withBoardFlags(rewindCommand),
	withBoardFlags(transformCommand),
	withBoardFlags(combineCommand),
	withMarks(withBoardFlags(renderCommand)),
	withBoardFlags(plotCommand),
	withMarks(withBoardFlags(playCommand)),
	withMarks(withBoardFlags(serveCommand)),
	listCommand,
	withBoardFlags(soupCommand),
	censusCommand,
	workerCommand,
	versionCommand,
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	var showVersion bool
	root := &cobra.Command{
		Use:   "life",
		Short: "Conway's Game of Life on a plane with no edge",
		Long:  "Conway's Game of Life on a plane with no edge.\n\n" + patternHelp + "\n\n" + ruleHelp + "\n\n" + countHelp,
		Example: `  life run gosper-gun -n 1000
  life info acorn -n 1e12
  echo '[[1,1,1]]' | life run -f json`,
		Args: unknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if showVersion {
				return printVersion()
			}
			return cmd.Help()
		},
		SuggestionsMinimumDistance: 2, // cobra's own default, which SuggestionsFor does not apply
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	c := newCommon(root)
	for _, command := range commands {
		root.AddCommand(command(c))
	}
	root.AddCommand(completionCommand())
	root.SetHelpCommand(helpCommand(root))
	root.Flags().BoolVar(&showVersion, "version", false, "the same as life version")
	markUsageErrors(root)
	return root
}

// unknownCommand returns the error for arguments that do not start with a command.
func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if isPattern(root.Context(), args[0]) {
		return usagef("a command must come first, as in 'life run %.200s'", args[0])
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("there is no command %q; did you mean %s?", args[0], either(near))
	}
	return usagef("there is no command %q", args[0])
}

// markUsageErrors wraps each error that cobra finds in a command line in a usageError,
// so that it gets the exit code for wrong usage.
func markUsageErrors(root *cobra.Command) {
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	for _, cmd := range root.Commands() {
		checkArgs := cmd.Args
		if checkArgs == nil {
			checkArgs = noArgs
		}
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			for _, err := range []error{checkArgs(cmd, args), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()} {
				if err != nil {
					return usageError{err}
				}
			}
			return nil
		}
	}
}

var noArgs = atMost(0)

// atMost allows up to n arguments.
func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > n {
			return usagef("unexpected argument %q: the form is 'life %s'", args[n], cmd.Use)
		}
		return nil
	}
}

// helpCommand differs from cobra's own in that an unknown topic is an error.
func helpCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Explain a command",
		Args:  atMost(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, cmd := range root.Commands() {
				if cmd.IsAvailableCommand() {
					names = append(names, cmd.Name())
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			cmd, rest, err := root.Find(args)
			err = errors.Join(err, unknownCommand(root, rest))
			if err != nil {
				return err
			}
			cmd.InitDefaultHelpFlag()
			return cmd.Help()
		},
	}
}
