package catalog

var methuselahs = []Entry{
	{
		Name:        "Diehard",
		Description: "Seven cells that vanish without a trace, but only after a long time.",
		Fate:        "dies", Lifespan: 130,
		rle: "6bo$2o$bo3b3o!",
	},
	{
		Name: "R-pentomino", Aliases: []string{"F-pentomino"}, proper: true,
		Description: "Five cells that boil for over a thousand generations.",
		Fate:        "settles", Lifespan: 1103,
		rle: "b2o$2o$bo!",
	},
	{
		Name: "T-tetromino", proper: true,
		Description: "Four cells that become a traffic light.",
		Fate:        "settles", Lifespan: 9,
		rle: "3o$bo!",
	},
	{
		Name:        "Century",
		Description: "Six cells that last about a hundred generations.",
		Fate:        "settles", Lifespan: 103,
		rle: "2b2o$3o$bo!",
	},
	{
		Name: "Herschel", proper: true,
		Description: "Seven cells that carry the signal in many glider circuits.",
		Fate:        "settles", Lifespan: 128,
		rle: "o$3o$obo$2bo!",
	},
	{
		Name: "B-heptomino", proper: true,
		Description: "A common burst that surges forward before it breaks up.",
		Fate:        "settles", Lifespan: 148,
		rle: "ob2o$3o$bo!",
	},
	{
		Name: "Pi-heptomino", Aliases: []string{"pi"},
		Description: "A common symmetric burst, shaped like the Greek letter.",
		Fate:        "settles", Lifespan: 173,
		rle: "3o$obo$obo!",
	},
	{
		Name:        "Thunderbird",
		Description: "Two rows of three that spread into a symmetric field.",
		Fate:        "settles", Lifespan: 243,
		rle: "3o2$bo$bo$bo!",
	},
	{
		Name: "Switch engine", Discoverer: "Charles Corderman", Year: 1971,
		Description: "Copies itself diagonally until its own exhaust catches up with it.",
		Fate:        "settles", Lifespan: 3911,
		rle: "bobo$o$bo2bo$3b3o!",
	},
	{
		Name: "Multum in parvo", Discoverer: "Charles Corderman",
		Description: "Seven cells whose name means much in little.",
		Fate:        "settles", Lifespan: 3933,
		rle: "3b3o$2bo2bo$bo$o!",
	},
	{
		Name: "Acorn", Discoverer: "Charles Corderman",
		Description: "Seven cells that grow for over five thousand generations.",
		Fate:        "settles", Lifespan: 5206,
		rle: "bo$3bo$2o2b3o!",
	},
	{
		Name: "Rabbits", Discoverer: "Andrew Trevorrow", Year: 1986,
		Description: "Nine cells that multiply for over seventeen thousand generations.",
		Fate:        "settles", Lifespan: 17331,
		rle: "o3b3o$3o2bo$bo!",
	},
	{
		Name: "Bunnies", Discoverer: "Robert Wainwright, Andrew Trevorrow",
		Description: "Nine cells with the same end as rabbits, one generation later.",
		Fate:        "settles", Lifespan: 17332,
		rle: "o5bo$2bo3bo$2bo2bobo$bobo!",
	},
	{
		Name: "Blom", Discoverer: "Dean Hickerson", Year: 2002,
		Description: "Thirteen cells in five rows that last a very long time.",
		Fate:        "settles", Lifespan: 23314,
		rle: "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!",
	},
	{
		Name: "Iwona", proper: true, Discoverer: "Andrzej Okrasinski", Year: 2004,
		Description: "A few scattered sparks that set each other off.",
		Fate:        "settles", Lifespan: 28786,
		rle: "14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!",
	},
	{
		Name: "Lidka", proper: true, Discoverer: "Andrzej Okrasinski, David Bell", Year: 2005,
		Description: "Thirteen cells that last nearly thirty thousand generations.",
		Fate:        "settles", Lifespan: 29055,
		rle: "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
	},
	{
		Name: "Edna", proper: true, Discoverer: "Erik de Neve",
		Description: "A 20×20 soup that lasts over thirty thousand generations.",
		Fate:        "settles", Lifespan: 31192,
		rle: "2bo2bo2bo5bo4bo$2b2o4bo2bo2b2obo$b4ob2ob4obobobo$2obo5b2ob2o2b3o$8bo2bo2b3o$3ob2o3bo2bo2bo3bo$b4o5bo2b3o2b2o$obo2bo3bo5bobo$2obob2ob3obo$2bo2b2o5bobo2bobo$2o2bobob2o3bo2b2o$4bobo3bobo4b2o$bo2bobo4bo2b2o$3o3bo3bo4b4o$2ob2o6bo4bo2bo$5bo3bobo6b2o$6bo2bo5bobo$8bo2bo2bobo$2b4obo2bob2o5bo$ob2o2bo6b2ob3o!",
	},
	{
		Name: "52513M", proper: true, Discoverer: "Dylan Chen", Year: 2021,
		Description: "A 16×16 soup that is named for its lifespan.",
		Fate:        "settles", Lifespan: 52513,
		rle: "3o2b2obob2ob3o$2obob3o4bobo$bo2bo2bobob3obo$2bo2b2o3bo2bo$2bo5bobo3b2o$o4b2o3b3obo$3b2o2bo2bobo2bo$2b4obo2bob2o$2ob2o2b2o5b2o$ob4obo4b3o$o3b4o2b3o$b10o2b3o$2o3bob3obob3o$b2ob6o3bobo$obo5b4obo$3obobob2o5bo!",
	},
}
