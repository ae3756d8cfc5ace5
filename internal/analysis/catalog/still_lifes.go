package catalog

var stillLifes = []Entry{
	{
		Name:        "Block",
		Description: "Two cells by two, and the commonest thing that a soup leaves.",
		Fate:        "still-life", Period: 1, Code: "xs4_33",
		rle: "2o$2o!",
	},
	{
		Name: "Beehive", Aliases: []string{"hive"}, Discoverer: "John Conway",
		Description: "Six cells round a hole of two; the second commonest still life.",
		Fate:        "still-life", Period: 1, Code: "xs6_696",
		rle: "b2o$o2bo$b2o!",
	},
	{
		Name:        "Loaf",
		Description: "A rounded seven-cell ring; the third commonest still life.",
		Fate:        "still-life", Period: 1, Code: "xs7_2596",
		rle: "b2o$o2bo$bobo$2bo!",
	},
	{
		Name:        "Boat",
		Description: "The only still life of five cells.",
		Fate:        "still-life", Period: 1, Code: "xs5_253",
		rle: "2o$obo$bo!",
	},
	{
		Name:        "Ship",
		Description: "A boat with both ends filled in. It does not move.",
		Fate:        "still-life", Period: 1, Code: "xs6_356",
		rle: "2o$obo$b2o!",
	},
	{
		Name:        "Tub",
		Description: "Four cells round an empty one.",
		Fate:        "still-life", Period: 1, Code: "xs4_252",
		rle: "bo$obo$bo!",
	},
	{
		Name:        "Pond",
		Description: "Eight cells round an empty square.",
		Fate:        "still-life", Period: 1, Code: "xs8_6996",
		rle: "b2o$o2bo$o2bo$b2o!",
	},
	{
		Name:        "Long boat",
		Description: "A boat stretched one step along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs7_25ac",
		rle: "bo$obo$bobo$2b2o!",
	},
	{
		Name:        "Barge",
		Description: "A tub stretched one step along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs6_25a4",
		rle: "bo$obo$bobo$2bo!",
	},
	{
		Name: "Mango", Aliases: []string{"cigar"},
		Description: "A slanted ring of eight cells.",
		Fate:        "still-life", Period: 1, Code: "xs8_69ic",
		rle: "b2o$o2bo$bo2bo$2b2o!",
	},
	{
		Name: "Eater 1", Aliases: []string{"eater", "fishhook"}, Discoverer: "Bill Gosper",
		Description: "A hook that swallows a glider and mends itself.",
		Fate:        "still-life", Period: 1, Code: "xs7_178c",
		rle: "2o$obo$2bo$2b2o!",
	},
	{
		Name:        "Snake",
		Description: "Six cells in a zigzag two rows high.",
		Fate:        "still-life", Period: 1, Code: "xs6_bd",
		rle: "2obo$ob2o!",
	},
	{
		Name: "Aircraft carrier", Aliases: []string{"carrier"},
		Description: "Two corners that hold each other steady without touching.",
		Fate:        "still-life", Period: 1, Code: "xs6_39c",
		rle: "2o$o2bo$2b2o!",
	},
	{
		Name: "Ship-tie", Aliases: []string{"half-fleet"},
		Description: "Two ships joined tip to tip.",
		Fate:        "still-life", Period: 1, Code: "xs12_g8o653z11",
		rle: "2o$obo$b2o$3b2o$3bobo$4b2o!",
	},
	{
		Name: "Bi-loaf 1", Aliases: []string{"bi-loaf", "half-bakery"},
		Description: "Two loaves back to back.",
		Fate:        "still-life", Period: 1, Code: "xs14_g88m952z121",
	},
	{
		Name:        "Long barge",
		Description: "A tub stretched two steps along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs8_25ak8",
	},
	{
		Name:        "Paperclip",
		Description: "Fourteen cells that look the same after a half turn.",
		Fate:        "still-life", Period: 1, Code: "xs14_69bqic",
	},
	{
		Name:        "Long ship",
		Description: "A ship stretched one step along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs8_35ac",
	},
	{
		Name: "Integral sign", Aliases: []string{"integral"},
		Description: "Nine cells in a long S.",
		Fate:        "still-life", Period: 1, Code: "xs9_31ego",
	},
	{
		Name:        "Shillelagh",
		Description: "Eight cells, like a snake with a knob on one end.",
		Fate:        "still-life", Period: 1, Code: "xs8_3pm",
	},
	{
		Name:        "Boat-tie",
		Description: "Two boats joined tip to tip.",
		Fate:        "still-life", Period: 1, Code: "xs10_g8o652z01",
	},
	{
		Name:        "Big S",
		Description: "Fourteen cells in a broad S.",
		Fate:        "still-life", Period: 1, Code: "xs14_g88b96z123",
	},
	{
		Name:        "Bi-pond",
		Description: "Two ponds joined at a corner.",
		Fate:        "still-life", Period: 1, Code: "xs16_g88m996z1221",
	},
	{
		Name:        "Trans-boat with tail",
		Description: "A boat with a tail on the corner opposite its own.",
		Fate:        "still-life", Period: 1, Code: "xs9_178ko",
	},
	{
		Name: "Boat-ship-tie", Aliases: []string{"ship-tie-boat"},
		Description: "A boat and a ship joined tip to tip.",
		Fate:        "still-life", Period: 1, Code: "xs11_g8o652z11",
	},
	{
		Name:        "Hat",
		Description: "Nine cells: a crown above a brim.",
		Fate:        "still-life", Period: 1, Code: "xs9_4aar",
	},
	{
		Name: "Long long ship", Aliases: []string{"very long ship"},
		Description: "A ship stretched two steps along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs10_35ako",
	},
	{
		Name: "Long long boat", Aliases: []string{"very long boat"},
		Description: "A boat stretched two steps along its diagonal.",
		Fate:        "still-life", Period: 1, Code: "xs9_25ako",
	},
	{
		Name:        "Tub with tail",
		Description: "A tub with the tail of an eater.",
		Fate:        "still-life", Period: 1, Code: "xs8_178k8",
	},
	{
		Name: "Table on table", Aliases: []string{"mirrored table"},
		Description: "Two tables, each keeping the other from growing.",
		Fate:        "still-life", Period: 1, Code: "xs12_raar",
	},
	{
		Name:        "Dead spark coil",
		Description: "The two halves of a spark coil, with nothing between them.",
		Fate:        "still-life", Period: 1, Code: "xs18_rhe0ehr",
	},
	{
		Name:        "Canoe",
		Description: "A short diagonal line with a hook at each end.",
		Fate:        "still-life", Period: 1, Code: "xs8_312ko",
	},
	{
		Name:        "Block on table",
		Description: "A table that stands only because a block lies beside it.",
		Fate:        "still-life", Period: 1, Code: "xs10_32qr",
		rle: "2b2o$2b2o2$4o$o2bo!",
	},
	{
		Name: "Eater 2", Discoverer: "David Buckingham",
		Description: "An eater that takes gliders on four neighboring lanes.",
		Fate:        "still-life", Period: 1, Code: "xs19_4aar0rbzx121",
		rle: "3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!",
	},
	{
		Name:        "Bi-block",
		Description: "Two blocks one cell apart, which a census counts as two.",
		Fate:        "still-life", Period: 1, Code: "xs8_rr",
		rle: "2ob2o$2ob2o!",
	},
	{
		Name:        "Honey farm",
		Description: "Four beehives that often appear together.",
		Fate:        "still-life", Period: 1, Code: "xs24_y1696z2552wgw2552zy1343",
		rle: "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!",
	},
	{
		Name:        "Bakery",
		Description: "Four loaves, in two pairs, that often appear together.",
		Fate:        "still-life", Period: 1, Code: "xs28_g88m952g8gz1218kid221",
		rle: "4b2o$3bo2bo$3bobo$b2obo3bo$o2bo3bobo$obo3bo2bo$bo3bob2o$4bobo$3bo2bo$4b2o!",
	},
	{
		Name:        "Fleet",
		Description: "Four ships, in two pairs, that often appear together.",
		Fate:        "still-life", Period: 1, Code: "xs24_g8o653wggz11wokc321",
		rle: "4b2o$3bobo$3b2o$b2o$obo5b2o$2o5bobo$7b2o$5b2o$4bobo$4b2o!",
	},
}
