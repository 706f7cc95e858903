Bag: Tasche
