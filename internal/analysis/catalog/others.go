package catalog

// others are the patterns that are known for something else than their fate.
var others = []Entry{
	{
		Name:        "Queen bee",
		Description: "Lays a beehive, turns around and lays another. Two of them drive the Gosper gun.",
		Fate:        "settles", Lifespan: 191, kind: "reaction",
		rle: "3bo$2bobo$bo3bo$2b3o$2o3b2o!",
	},
	{
		Name: "Snark", proper: true, Discoverer: "Mike Playle", Year: 2013,
		Description: "Still lifes that turn a glider by a right angle, shown with a glider on its way in.",
		Fate:        "settles", Lifespan: 55, kind: "reflector",
		rle: "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$3b2o7bo$2bobo8b3o$4bo10bo!",
	},
	{
		Name: "Garden of Eden 1", Aliases: []string{"Garden of Eden"}, proper: true, Discoverer: "Roger Banks", Year: 1971,
		Description: "The first pattern found that has no predecessor, so it can only be a generation 0.",
		Fate:        "settles", Lifespan: 134, kind: "Garden of Eden",
		rle: "33o$2obob3ob3ob2obobobobobobobobobo$obob3ob3ob4ob3obobobobobobo$5ob3ob3ob4ob14o$obob2ob3ob3obob3obobobobobobo$4ob3ob3ob5ob2obobobobobobo$b2ob3ob3ob3obobob13o$2ob2ob3ob3ob2ob4obobobobobobo$18ob14o!",
	},
}
