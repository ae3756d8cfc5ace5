package catalog

import _ "embed"

// breeder1 has 4,060 cells, which are too many for a line of source.
//
//go:embed breeder1.rle
var breeder1 string

var growers = []Entry{
	{
		Name: "Gosper glider gun", Aliases: []string{"gosper-gun", "glider gun", "gosper"}, proper: true, Discoverer: "Bill Gosper", Year: 1970,
		Description: "The first pattern found to grow forever: two queen bees make gliders.",
		Fate:        "gun", Period: 30,
		rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
	},
	{
		Name: "Simkin glider gun", Aliases: []string{"simkin-gun"}, proper: true, Discoverer: "Michael Simkin", Year: 2015,
		Description: "Two Herschels run round a loop of blocks and let gliders go.",
		Fate:        "gun", Period: 120,
		rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
	},
	{
		Name: "New gun 1", Aliases: []string{"new gun"}, Discoverer: "Bill Gosper", Year: 1971,
		Description: "Two twin bees shuttles, at right angles, make gliders.",
		Fate:        "gun", Period: 46,
		rle: "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
	},
	{
		Name: "Bi-gun", Discoverer: "Bill Gosper",
		Description: "Two pairs of twin bees that fire gliders in opposite directions.",
		Fate:        "gun", Period: 46,
		rle: "11bo$10b2o$9b2o$10b2o2b2o$38bo$38b2o8b2o$39b2o7b2o$10b2o2b2o18b2o2b2o$2o7b2o$2o8b2o$11bo$34b2o2b2o$39b2o$38b2o$38bo!",
	},
	{
		Name: "Block-laying switch engine", Aliases: []string{"BLSE"}, Discoverer: "Charles Corderman",
		Description: "A switch engine made stable, which leaves a trail of blocks.",
		Fate:        "puffer", Period: 288, DX: -24, DY: -24, Code: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
		rle: "18bo$b3o8bo5bo$o3bo6bo7bo$b2o9b4o2b2o$3b2ob2o9b3o$5b2o11bobo$19bo7b2o$19bo7b2o11$7b2o$7b2o7$15b2o$15b2o!",
	},
	{
		Name: "Glider-producing switch engine", Aliases: []string{"GPSE"}, Discoverer: "Charles Corderman",
		Description: "A switch engine made stable, which leaves debris and fires gliders ahead.",
		Fate:        "puffer", Period: 384, DX: -32, DY: -32, Code: "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
		rle: "bo$bo$bo$5bo$b3o2bo$o4bo$o3bo$b3o$15b2o$13b2o2bo$obo10b2o3bo$obo10b2o$obo$obo17bo$b2o14bo3$22bo2bo$26bo$22bo10b2o$26bo6b2o$22b4o$21bo$22b2o$23bo3$41b2o$41b2o3$13b2o$13b2o5$36b2o$36b3o9b2o$37bo10bobo$49bo$33bo$27bo5bo$26bobo11b3o$26bo2bo9bob2o$16b2o9b2o10b2o$15bo2bo$15b2ob2o$18bobo$20b2o$17bo3bo$17bo2bo44b2o$18b3o44b2o3$54bo$53bobo$40bo12b2o$39bobo$39b2o!",
	},
	{
		Name: "10-cell infinite growth", Discoverer: "Paul Callahan", Year: 1997,
		Description: "Ten cells that become a block-laying switch engine.",
		Fate:        "puffer", Period: 288, DX: -24, DY: -24, Code: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
		rle: "6bo$4bob2o$4bobo$4bo$2bo$obo!",
	},
	{
		Name: "5x5 infinite growth", Discoverer: "Paul Callahan",
		Description: "A 5×5 square that becomes a block-laying switch engine.",
		Fate:        "puffer", Period: 288, DX: -24, DY: -24, Code: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
		rle: "3obo$o$3b2o$b2obo$obobo!",
	},
	{
		Name: "Puffer 1", Discoverer: "Bill Gosper", Year: 1971,
		Description: "The first puffer found: two escorted B-heptominoes.",
		Fate:        "puffer", Period: 128, DX: 0, DY: -64,
		rle: "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!",
	},
	{
		Name: "Puffer 2", Aliases: []string{"puffer train"}, Discoverer: "Bill Gosper",
		Description: "A B-heptomino between two ships, which leaves a wide, dirty trail.",
		Fate:        "puffer", Period: 140, DX: 0, DY: -70,
		rle: "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
	},
	{
		Name: "Blinker puffer 1", Aliases: []string{"blinker puffer"}, Discoverer: "Robert Wainwright", Year: 1984,
		Description: "Leaves a neat row of blinkers.",
		Fate:        "puffer", Period: 8, DX: -4, DY: 0,
		rle: "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
	},
	{
		Name:        "Space rake",
		Description: "Flies at half the speed of light and sends out gliders as it goes.",
		Fate:        "rake", Period: 20, DX: 10, DY: 0,
		rle: "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
	},
	{
		Name: "Breeder 1", Aliases: []string{"breeder"}, Discoverer: "Bill Gosper",
		Description: "The first pattern found to grow quadratically: its puffers build a row of glider guns.",
		Fate:        "growth", kind: "breeder",
		rle: breeder1,
	},
	{
		Name: "Riley's breeder", proper: true, Discoverer: "Mitchell Riley", Year: 2006,
		Description: "A breeder of only 38 cells, which sends out switch engines.",
		Fate:        "growth", kind: "breeder",
		rle: "133bo$134bo$130bo3bo$131b4o3$130bo$131bo$132bo$132bo$131b2o4$133bo$134bo$130bo3bo$131b4o9$96bo$97bo$93bo3bo$94b4o8$3bo$4bo$o3bo$b4o!",
	},
	{
		Name: "Max", Aliases: []string{"spacefiller"}, proper: true, Discoverer: "Tim Coe",
		Description: "Fills the plane with stripes, in all four directions.",
		Fate:        "growth",
		rle:         "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!",
	},
	{
		Name: "Replicator", Aliases: []string{"HighLife replicator"}, Discoverer: "Nathan Thompson",
		Description: "Copies itself along a diagonal, in the rule HighLife.",
		Fate:        "growth", Rule: "B36/S23",
		rle: "2b3o$bo2bo$o3bo$o2bo$3o!",
	},
}
