package main

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/quote"
)

func completionCommand() *cobra.Command {
	scripts := map[string]func(root *cobra.Command) error{
		"bash":       func(root *cobra.Command) error { return root.GenBashCompletionV2(os.Stdout, true) },
		"zsh":        func(root *cobra.Command) error { return root.GenZshCompletion(os.Stdout) },
		"fish":       func(root *cobra.Command) error { return root.GenFishCompletion(os.Stdout, true) },
		"powershell": func(root *cobra.Command) error { return root.GenPowerShellCompletionWithDesc(os.Stdout) },
	}
	shells := slices.Sorted(maps.Keys(scripts))
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print a script that completes commands, flags and pattern names",
		Long: `Print a script that completes commands, flags and pattern names in bash, zsh,
fish or powershell. Put the line for your shell in its start-up file.`,
		Example: `  source <(life completion bash)
  source <(life completion zsh)
  life completion fish | source
  life completion powershell | Out-String | Invoke-Expression`,
		Args:      atMost(1),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || scripts[args[0]] == nil {
				return usagef("name a shell: %s", either(shells))
			}
			return scripts[args[0]](cmd.Root())
		},
	}
}

// completePattern is the ValidArgsFunction of a command that starts with PATTERN.
// A shell completes file names only when it is given no other completions. So when
// a built-in name matches, the matching files have to be listed here too.
func completePattern(_ *cobra.Command, args []string, prefix string) (found []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for entry := range catalog.All() {
		if strings.HasPrefix(entry.Slug(), strings.ToLower(prefix)) {
			found = append(found, entry.Slug())
		}
	}
	if len(found) > 0 {
		files, _ := os.ReadDir(".")
		for _, file := range files {
			name := file.Name()
			if strings.HasPrefix(name, prefix) && name[0] != '.' && name == quote.Controls(name) {
				found = append(found, name)
			}
		}
	}
	return found, cobra.ShellCompDirectiveDefault
}

// offer makes completion suggest these values for a flag of cmd. Without
// values, it only keeps the shell from suggesting file names.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
