package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// pictureOutput is where, in what format and in what colors render and plot write.
type pictureOutput struct {
	path          string
	format, theme choiceFlag
}

// addFlags adds --output, --format and --theme.
func (o *pictureOutput) addFlags(cmd *cobra.Command, formats ...string) {
	o.format = choiceFlag{words: formats}
	o.theme = choiceFlag{word: "light", words: []string{"light", "dark", "print"}}
	flags := cmd.Flags()
	flags.StringVarP(&o.path, "output", "o", "", "write to `FILE`, in the format of its extension")
	flags.VarP(&o.format, "format", "f", either(formats))
	flags.Var(&o.theme, "theme", either(o.theme.words))
	offer(cmd, "format", formats...)
	offer(cmd, "theme", o.theme.words...)
}

// choose returns the format: that of --format, or of the file's extension, or else
// stdoutFormat. It also finds what is wrong with the destination, so call it before the work.
func (o *pictureOutput) choose(stdoutFormat string) (string, error) {
	format := o.format.word
	if format == "" && isStdout(o.path) {
		format = stdoutFormat
	} else if format == "" {
		format = strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(o.path), ".gz")), ".")
	}
	if !slices.Contains(o.format.words, format) {
		return "", usagef("%s: the extension must be %s, unless --format is given", o.path, either(o.format.words))
	}
	if (format == "png" || format == "gif") && o.onTerminal() {
		return "", usagef("a terminal cannot show a picture: name a file with -o, as in -o life.%s", format)
	}
	return format, checkWritable(o.path)
}

func (o *pictureOutput) onTerminal() bool { return isStdout(o.path) && isTerminal(os.Stdout) }
