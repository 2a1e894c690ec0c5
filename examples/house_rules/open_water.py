import referee

rule = referee.HouseRule("open-water", "Ships keep off the edge.", games="battleship")


@rule.check("off-the-edge", "No ship lies on the edge of the field.", on="place")
def off_the_edge(view, place):
    grid = view.settings.grid
    edge = [c for c in place.cells if c.column in (1, grid.width) or c.row in (1, grid.height)]
    return f"{edge[0]} is on the edge" if edge else None


@referee.hookimpl
def referee_house_rules():
    return [rule]
