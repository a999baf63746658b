lambda b,n,w,s=-1:all(s:=int(bytes(48+(x==c)for x in b),2)&((t:=s|s<<n)*2|t>>n+1)for c in w)
