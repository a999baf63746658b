char b[99]="0";n;f(p,w,i){for(i=n;--i*b[w];)b[i]==b[w]&451l>>abs(p-i)*!!p?f(i,w+1,b[i]=0),b[i]=b[w]:0;*b|=i>0;}main(){for(;gets(b+n+7);)n+=7;f(0,n);puts(b);}
