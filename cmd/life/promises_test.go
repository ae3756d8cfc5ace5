package main

import "testing"

// hardCase is a way to make a command take as much memory and time as it will.
type hardCase struct {
	// line is run by sh, with a small --memory added to its end. It must succeed, refuse
	// in one line, or run until it is interrupted. The folder holds chaos.rle, a soup of
	// 3000×3000 cells, and deep.mc, a macrocell file that is 65,536 levels deep.
	line string
	// beside, if not "", is another line that runs meanwhile.
	beside string
	// keys, if not "", are typed on a terminal that the command runs on.
	keys string
	// requests are sent together to the server whose address the command writes to address.txt.
	// A request such as "open<chaos.rle" uploads that file.
	requests []string
}

// hardCases has at least one case for every command. TestHardCases holds each to the
// promises about memory and Ctrl-C. In the rule Replicator one cell grows without
// end and never settles, and slowRule has a soup that takes half a minute.
var hardCases = map[string][]hardCase{
	"run": {
		{line: "life run chaos.rle --rule Replicator -n 1e9"},
		{line: "life run acorn --rule 02468/1357/200 -n 1e9 --checkpoint c.mc"},
		{line: "life run 'o!' --rule Replicator -n 511 -f apgcode"},
		{line: "life run acorn --rule Seeds -n 1e9 --every 100 -o out.rle"},
		{line: "life run blinker -n 1e15 --every 1 --no-crop -o out.json"},
		{line: "life run deep.mc -n 100 -f mc --checkpoint c.mc"},
	},
	"info": {
		{line: "life info acorn --rule Seeds -n 1e9"},
		{line: "life info deep.mc -n 1"},
		{line: "life info deep.mc -n 1 --rule LifeHistory"},
		{line: "life info chaos.rle -n 1 --rule StarWars"},
		{line: "(echo 'o!'; yes '#C a' | head -900000) > notes.rle; life info notes.rle"},
	},
	"convert": {
		{line: "life convert chaos.rle out.mc.gz"},
		{line: "life convert chaos.rle out.json"},
		{line: "life convert deep.mc out.mc"},
	},
	"identify": {
		{line: "life identify 'o!' --rule Replicator --timeout 1h"},
		{line: "life identify deep.mc deep.mc"},
		{line: "life identify chaos.rle --rule Gnarl --timeout 1h"},
		{line: "life identify chaos.rle chaos.rle --rule Gnarl --timeout 1h"},
		{line: "life identify --each chaos.rle chaos.rle --rule Gnarl --timeout 1h"},
	},
	"objects": {
		{line: "life objects chaos.rle"},
		{line: "life objects 'o!' --rule Replicator --max-period 1e9"},
	},
	"find": {
		{line: "life find 'o!' chaos.rle --json"},
		{line: "life find 'o!' chaos.rle --replace gosper-gun -o out.mc"},
		{line: "life find chaos.rle chaos.rle --margin 31"},
		{line: "life find 'o!' deep.mc"},
	},
	"rewind": {
		{line: "life rewind chaos.rle"},
		{line: "life rewind deep.mc -f mc"},
		{line: "life rewind glider -n 1e9999 -f mc"},
	},
	"transform": {
		{line: "life transform chaos.rle --turn 1 -o out.mc"},
		{line: "life transform deep.mc --flip x -o out.mc"},
	},
	"combine": {
		{line: "life combine chaos.rle chaos.rle --at 1,1 -o out.mc"},
		{line: "life combine deep.mc chaos.rle --at 1,1 -o out.mc"},
	},
	"render": {
		{line: "life render 'o!' --rule Fredkin -o out.gif"},
		{line: "life render chaos.rle --frames 200 -o out.gif"},
		{line: "life render chaos.rle --cell 1 -o out.svg"},
		{line: "life render gosper-gun --size 10000x10000 -o out.png"},
		{line: "life render gosper-gun --size 10000x10000 --label --counts -o out.png"},
		{line: "life render chaos.rle --sheet --frames 1000 --step 100 --changes -o out.png"},
		{line: "life render chaos.rle --sheet --window 0,0,300,300 --cell 12 --counts -o out.svg"},
	},
	"plot": {
		{line: "life plot beehive -n 1e9 --every 1 -o out.png"},
		{line: "life plot glider -n 1e9999 --log -f csv"},
		{line: "life plot acorn glider r-pentomino --rule Seeds -n 1e9 -f csv"},
	},
	"play": {{line: "life play 'o!' --rule Replicator", keys: "++++++++++++++++\x1b[17~"}}, // fastest, and then F6 to identify
	"serve": {
		{line: "life serve chaos.rle --rule Replicator" + quietServer, requests: []string{"identify", "save?format=gif", "save?format=mc", "open<chaos.rle"}},
		{line: "life serve 'o!' --rule Fredkin" + quietServer, requests: []string{"identify", "save?format=gif", "paste?x=0&y=0<chaos.rle", "open<deep.mc"}},
	},
	"list":       {{line: "life list --json"}},
	"soup":       {{line: "life soup a --size 30000 -o out.rle"}},
	"census":     {{line: "life census --soups 1e9 --rule Seeds --threads 64"}, {line: "life census --soups 1 " + slowSoup}, {line: "life census --soups 1e9 --rule Seeds --symmetry D8_4"}},
	"worker":     {{line: awaitInvite + "life worker invite.txt", beside: "life census --soups 1 --listen 127.0.0.1:0 --coordinate-only " + slowSoup}},
	"version":    {{line: "life version"}},
	"completion": {{line: "life completion bash"}},
}

const (
	slowRule    = "MAPAAIEAIAgAIQABIAAAAAAAoAAAAAAAAAAIAAAABAAAAAACAAACACAAEAAAAAAAAAAAAAAAAAAAAAAAAAAQAMAAA"
	slowSoup    = "--seed s969358_ --rule " + slowRule
	quietServer = " --listen 127.0.0.1:0 --no-open > address.txt"
	awaitInvite = "for i in $(seq 600); do test -s invite.txt || sleep 0.1; done; "
)

func TestEveryCommandHasAHardCase(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if len(hardCases[cmd.Name()]) == 0 {
			t.Errorf("life %s has no row in hardCases", cmd.Name())
		}
	}
}
