// EXPECT note [shards.unsized]: result 0 has no size (dynamic), and is left out of the total
// EXPECT note [shards.unsized]: parameter 0 has no size (dynamic), and is left out of the total
func.func @main(%batch: tensor<?x4xf32>,
                // EXPECT note [shards.unsized]: parameter 1 has no size (unranked), and is left out of the total
                %any: tensor<*xf32>)
    -> tensor<?x4xf32> {
  return %batch : tensor<?x4xf32>
}
