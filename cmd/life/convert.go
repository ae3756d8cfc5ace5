package main

import "github.com/spf13/cobra"

func convertCommand(c *common) *cobra.Command {
	out := newOutput(c)
	cmd := &cobra.Command{
		Use:   "convert PATTERN OUT",
		Short: "Write a pattern in another format",
		Long: "Write a pattern to the file OUT, or to standard output if OUT is -.\n\n" +
			formatHelp + "\n\n" + patternHelp,
		Example: `  life convert old.lif new.rle
  life convert large.rle large.mc.gz
  life convert glider - -f json`,
		Args:              atMost(2),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			// With piped input, PATTERN can be left out.
			if len(args) == 0 || len(args) == 1 && !stdinPiped() {
				return usagef("give a pattern and the file to write, or - for standard output")
			}
			out.path = args[len(args)-1]
			if err := out.check(); err != nil {
				return err
			}
			doc, err := c.load(cmd.Context(), args[:len(args)-1])
			if err != nil {
				return err
			}
			return out.write(cmd.Context(), doc.Pattern, doc.Format)
		},
	}
	out.addFlags(cmd)
	return cmd
}
